"""How the table feels in Chromium, on a phone's screen: python -m tests.benchmarks.table"""

import statistics
import subprocess
import tempfile
import time
import wave
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.support.browser import PHONE, Tab, launch
from tests.support.relay import Relay
from tests.support.server import Server
from tests.support.tables import OPENING, TALLEST, WIN_1

ROUND_TRIP_MS, ROUNDS, VISITS = 400, 5, 9

# From the release to the first frame that is drawn with the page changed. An urgent task marks
# that frame's end, since a timer would wait behind whatever the page has put off until after it.
WATCH_INPUT = """() => {
  window.lags = [];
  let changed = false;
  new MutationObserver(() => (changed = true)).observe(document.querySelector("main"), {
    subtree: true, childList: true, attributeFilter: ["data-card", "aria-busy", "open"],
  });
  addEventListener("pointerup", (event) => {
    changed = false;
    const note = () => lags.push(performance.now() - event.timeStamp);
    const look = () => changed
      ? scheduler.postTask(note, { priority: "user-blocking" })
      : requestAnimationFrame(look);
    requestAnimationFrame(look);
  }, true);
}"""

RECORD_FRAMES = """(ms) => {
  window.frames_ = new Promise((resolve) => {
    const times = [];
    const note = (time) => times.push(time) && time - times[0] < ms
      ? requestAnimationFrame(note)
      : resolve(times.slice(1).map((each, at) => each - times[at]));
    requestAnimationFrame(note);
  });
}"""

DEAL = "document.querySelector('[data-action=new]').click()"
# The least that an animation can cost, to show how many frames the machine drops by itself.
SLIDE_A_LABEL = """void document.querySelector(".counters")
  .animate({ transform: ["none", "translateX(-50px)"] }, 900)"""

WATCH_LOAD = """window.shift = 0;
  new PerformanceObserver((list) => list.getEntries().forEach((entry) => (shift += entry.value)))
    .observe({ type: "layout-shift", buffered: true });
  new MutationObserver(() => {
    if (document.querySelector("[data-card]")) window.playable ??= performance.now();
  }).observe(document, { subtree: true, childList: true });"""

# The pictures in view are asked for just after the cards are placed. Later scripts and calls are
# not needed.
BYTES_BEFORE = """(time) => [...performance.getEntriesByType("navigation"),
  ...performance.getEntriesByType("resource")]
  .filter(({ startTime, name }) => startTime <= time + (/\\.js$|\\/api\\//.test(name) ? 0 : 200))
  .reduce((sum, entry) => sum + entry.transferSize, 0)"""


def first_visits(browser, relay):
    """Each has a random deal, and so fetches another number of court cards."""
    sizes = []
    for _ in range(VISITS):
        with browser.new_context(**PHONE) as context:
            page = Tab(context, relay, lambda page: page.add_init_script(WATCH_LOAD)).page
            page.wait_for_timeout(3500)
            playable = page.evaluate(BYTES_BEFORE, page.evaluate("playable"))
            sizes.append((playable / 1000, page.evaluate("shift")))
    sizes, shifts = zip(*sizes, strict=True)
    usual = statistics.median(sizes)
    print(f"first visit: playable at {usual:.0f} KB, from {min(sizes):.0f} to {max(sizes):.0f}")
    print(f"layout shift: {max(shifts):.4f}")


def speech(tab, folder):
    """With eSpeak NG, which is Orca's usual voice, at its default rate."""
    seconds = []
    for number in range(1, 21):
        tab.player.start(deal=number)
        tab.assert_in_step()
        tab.type("table")
        expect(tab.notice()).to_contain_text("Stock")
        subprocess.run(
            ["espeak-ng", "-w", folder / "said.wav", tab.notice().inner_text()], check=True
        )
        with wave.open(str(folder / "said.wav")) as sound:
            seconds.append(sound.getnframes() / sound.getframerate())
    print(f"a fresh table: median {statistics.median(seconds):.1f} s, longest {max(seconds):.1f} s")


def later_visit(tab, relay):
    tab.wait_until_kept()
    tab.reload()
    tab.page.wait_for_timeout(1000)
    spent = tab.page.evaluate(BYTES_BEFORE, tab.page.evaluate("playable"))
    relay.cut()
    tab.reload()
    print(
        f"a later visit: {spent} bytes; offline, playable at {tab.page.evaluate('playable'):.0f} ms"
    )
    relay.mend()


def latency(tab, relay):
    """A turned card, a draw, their undos, a redo, a hint, a pause and two new deals."""
    for name, round_trip in ((f"at {ROUND_TRIP_MS} ms", ROUND_TRIP_MS), ("offline", None)):
        lags = []
        for _ in range(ROUNDS):
            relay.round_trip_ms = 0
            relay.mend()
            tab.load(OPENING)
            tab.page.evaluate(WATCH_INPUT)
            relay.round_trip_ms = round_trip or relay.cut() or 0
            undo, pause = tab.button("undo"), tab.button("pause")
            targets = [tab.card("AC"), undo, tab.pile("stock"), undo, tab.button("redo")]
            for target in (*targets, tab.card("6H"), tab.button("hint"), pause, pause):
                target.tap()
                tab.page.wait_for_timeout(700)
            tab.button("new").tap()
            tab.page.locator("dialog[open] [value=new]").tap()
            tab.page.wait_for_timeout(1200)
            tab.button("new").tap()  # an untouched deal goes without a question
            tab.page.wait_for_timeout(1200)
            lags += tab.page.evaluate("lags")
            relay.mend()
            tab.ready()
        kinds = len(lags) // ROUNDS
        usual = [round(statistics.median(lags[at::kinds])) for at in range(kinds)]
        lags.sort()
        print(
            f"input to result {name}: median {statistics.median(lags):.0f} ms, nine in ten under "
            f"{lags[len(lags) * 9 // 10]:.0f} ms, slowest of {len(lags)} {lags[-1]:.0f} ms; "
            f"each input's median {usual}"
        )
    relay.round_trip_ms = 0


def report_frames(name, frames):
    smooth = sum(frame < 17 for frame in frames) / len(frames)
    print(f"{name}: {smooth:.1%} of {len(frames)} frames under 17 ms, longest {max(frames):.0f} ms")


def frames(tab, devtools):
    tab.load(TALLEST)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    x, y = tab.card_spot("KS")
    tab.page.evaluate(RECORD_FRAMES, 4000)
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    began = time.monotonic()
    while (spent := time.monotonic() - began) < 4:
        tab.page.mouse.move(x - 280 * abs(spent % 2 - 1), y + 10 * spent)
    report_frames("dragging 13 cards", tab.page.evaluate("frames_"))
    tab.page.mouse.up()

    tab.load(OPENING)
    dealing, control = [], []
    for _ in range(10):
        for times, act in ((dealing, DEAL), (control, SLIDE_A_LABEL)):
            tab.page.evaluate(RECORD_FRAMES, 1100)
            tab.page.evaluate(act)
            times += tab.page.evaluate("frames_")
            tab.rest()
    report_frames("10 deals", dealing)
    winning = []
    for _ in range(3):
        tab.load(WIN_1, -20)
        tab.page.evaluate(RECORD_FRAMES, 5500)
        tab.page.evaluate("document.querySelector('[data-action=finish]').click()")
        winning += tab.page.evaluate("frames_")
    report_frames("3 wins, from Finish to the summary", winning)
    report_frames("control, one sliding label", control)


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        Server(Path(folder), SOLITAIRE_SOLVER_WORKERS="0") as server,
        Relay(server) as relay,
    ):
        browser = launch(playwright)
        first_visits(browser, relay)
        context = browser.new_context(**PHONE, device_scale_factor=2)
        tab = Tab(context, relay, lambda page: page.add_init_script(WATCH_LOAD))
        devtools = context.new_cdp_session(tab.page)
        later_visit(tab, relay)
        latency(tab, relay)
        speech(tab, Path(folder))
        frames(tab, devtools)


if __name__ == "__main__":
    main()
