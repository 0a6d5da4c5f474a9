"""Play with the network cut, socket and all."""

import re
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace
from uuid import uuid4

import psutil
import pytest
from playwright.sync_api import expect

from tests.support.browser import SMALL_WINDOW, Tab, chromium_path, launch
from tests.support.server import ROOT, Server
from tests.support.services import free_port, until
from tests.support.tables import OPENING, WIN_1, WIN_3

COPY_IN_INDEXEDDB = """() => new Promise((resolve) => {
  indexedDB.open("solitaire").onsuccess = ({ target: { result } }) => {
    const read = result.transaction("saved").objectStore("saved").get("solitaire-saved");
    read.onsuccess = () => resolve(read.result ?? null);
  };
})"""


@pytest.fixture
def tab(open_tab, relay):
    return open_tab(SMALL_WINDOW, on=relay)


@pytest.fixture
def kept_tab(open_tab, relay):
    tab = open_tab(SMALL_WINDOW, on=relay, service_workers="allow")
    tab.wait_until_kept()
    return tab


def mark(tab):
    return tab.page.locator(".save-mark")


def test_a_game_won_offline_across_a_reload_and_three_more_count_once(kept_tab, relay):
    tab, line = kept_tab, WIN_3["moves"].split()
    tab.player.send("PATCH", "me/", {"options": {"draw": 3}}).expect(200)
    tab.load(WIN_3, 0)
    relay.cut()
    tab.play_unsent(line[:40])
    expect(mark(tab)).to_have_text("Saved on this device only")
    tab.reload()
    expect(tab.stat("moves")).to_have_text("40")
    tab.play_unsent(line[40:])
    expect(tab.page.get_by_text("New best time")).to_be_visible()
    expect(tab.page.locator("[data-results=draw3]")).to_contain_text("1 of 1")
    tab.button("again").click()
    for _ in range(3):
        tab.tap_stock()
        expect(tab.stat("time")).not_to_have_text("0:00")
        tab.button("new").click()
        tab.choose("New game")
        expect(tab.stat("moves")).to_have_text("0")
    ended = tab.saved()["games"][:4]
    assert tab.player.results(3)["played"] == 0

    relay.mend()
    assert tab.assert_in_step()["moves"] == 0
    expect(mark(tab)).to_have_accessible_name("Everything is saved")
    stored = tab.player.get("games/")["results"][::-1]
    assert [game["status"] for game in stored] == ["won", *["abandoned"] * 3]
    for kept, game in zip(ended, stored, strict=True):
        assert (game["id"], game["elapsed_ms"]) == (kept["id"], kept["elapsed"])
        for here, there in (("startedAt", "started_at"), ("endedAt", "ended_at")):
            assert round(datetime.fromisoformat(game[there]).timestamp() * 1000) == kept[here]
    results = tab.player.results(3)
    assert (results["played"], results["won"], results["best_time_ms"]) == (
        4,
        1,
        ended[0]["elapsed"],
    )


def test_the_lesson_links_and_proved_deals_work_offline_and_the_rest_says_so(kept_tab, relay):
    tab, page = kept_tab, kept_tab.page
    tab.player.start(kind="daily", draw=3)
    until(lambda: any(each["draw"] == 3 for each in tab.saved()["reserve"]["daily"]))
    tab.set_options(felt="wine", winnable=True, draw=3)
    relay.cut()

    page.goto(f"{relay.url}/learn/")
    expect(page.locator("html")).to_have_attribute("data-felt", "wine")
    tab.button("hint").click()
    tab.button("apply").click()
    expect(tab.pile("fH").locator("[data-card=AH]")).to_be_visible()
    page.goto(f"{relay.url}/stats/")
    expect(page.get_by_text("This page needs a connection")).to_be_visible()
    page.goto(f"{relay.url}/deal/42/?draw=3")
    expect(page.get_by_text("Deal 42, Draw 3.")).to_be_visible()
    page.goto(f"{relay.url}/daily/")
    page.locator("[data-daily='3']").click()
    expect(page.get_by_text("The daily deal of")).to_be_visible()

    tab.button("hint").click()
    expect(page.locator(".hinted").first).to_be_visible()
    expect(tab.notice()).to_contain_text("This is the simple hint")
    assert tab.saved()["games"][-1]["advised"].startswith("1:")
    tab.ask_the_coach()
    expect(tab.notice()).to_contain_text("The coach needs a connection")
    for held in tab.saved()["reserve"]["winnable"]:
        if held["draw"] == 3 and not held["level"]:
            tab.button("new").click()
            assert tab.saved()["games"][-1]["deal"] == held["deal"]
    last = tab.saved()["games"][-1]["id"]
    tab.button("new").click()
    expect(tab.notice()).to_contain_text("no such deals left")
    assert tab.saved()["games"][-1]["id"] == last


def test_moves_survive_a_killed_browser(browser, relay, tmp_path):
    def start():
        return browser.browser_type.launch_persistent_context(
            tmp_path / "profile", executable_path=chromium_path(), args=["--disable-gpu"]
        )

    Tab(context := start(), relay)
    context.close()  # or the new cookie itself would not be on disk yet
    tab = Tab(start(), relay)
    relay.cut()
    tab.play_unsent(["draw"] * 3)
    until(lambda: '"cursor":3' in tab.page.evaluate(COPY_IN_INDEXEDDB))
    own = psutil.Process().children(recursive=True)
    killed = [each for each in own if str(tmp_path / "profile") in " ".join(each.cmdline())]
    for process in killed:
        process.kill()
    psutil.wait_procs(killed, timeout=20)
    relay.mend()
    tab = Tab(start(), relay)
    assert tab.assert_in_step()["moves"] == 3
    tab.page.context.close()


@pytest.mark.quick
def test_each_draw_and_undo_shows(tab, relay):
    tab.load(OPENING | {"moves": "AC>f 2C>f"})
    relay.cut()
    tab.tap_stock()
    assert tab.piles()["waste"] == ["3C"]
    for clubs in (["AC", "2C"], ["AC"], []):
        tab.button("undo").click()
        assert (tab.piles()["waste"], tab.piles()["fC"]) == ([], clubs)
    relay.mend()
    assert tab.assert_in_step()["moves"] == 0


def test_an_illegal_drop_glides_back(tab, relay):
    tab.load({"deal": 42, "draw": 1})
    relay.cut()
    tab.tap_stock()
    before = tab.piles()
    tab.drag("JS", next(pile for pile, cards in before.items() if "3S" in cards))
    assert (tab.piles(), tab.stat("moves").inner_text()) == (before, "1")


def test_the_clock_counts_time_offline_and_stops_for_a_pause(open_tab, relay):
    tab = open_tab(on=relay, prepare=lambda page: page.clock.install())
    line, clock = WIN_1["moves"].split(), tab.page.clock
    began = (datetime.now(UTC) - timedelta(minutes=10)).isoformat()
    start = {"draw": 1, "kind": "numbered", "deal": WIN_1["deal"], "dealt_at": began}
    report = {"keep": 0, "moves": line[:-1], "cursor": len(line) - 1, "started_at": began}
    tab.player.send(
        "POST",
        f"games/{uuid4()}/sync/",
        report | {"start": start, "status": "paused", "elapsed_ms": 32_000},
    ).expect(200)
    expect(tab.button("resume")).to_be_visible()
    clock.pause_at(datetime.now(UTC) + timedelta(seconds=5))
    relay.cut()
    for seconds in (25, 35):
        tab.button("pause").dispatch_event("click")
        clock.run_for(seconds * 1000)
        tab.button("pause").dispatch_event("click")
        expect(tab.page.get_by_role("heading", name="Paused")).to_be_visible()
        clock.run_for(20_000)
    for action in ("resume", "finish"):
        tab.button(action).dispatch_event("click")
    expect(tab.page.locator("[data-summary=time]")).to_have_text("1:32")
    relay.mend()
    clock.resume()
    tab.ready()
    assert tab.player.results(1)["best_time_ms"] == 92_000


def test_play_goes_on_behind_a_broken_proxy(tab):
    tab.page.route("**/api/**", lambda route: route.fulfill(status=500, body="<h1>No</h1>"))
    tab.tap_stock()
    expect(tab.notice("connection")).to_contain_text("saved on this device")
    tab.button("new").click()
    tab.choose("New game")
    expect(tab.stat("moves")).to_have_text("0")
    tab.play_unsent(["draw"] * 2)
    expect(tab.stat("moves")).to_have_text("2")
    expect(mark(tab)).to_have_text("Saved on this device only")
    tab.page.unroute_all()
    assert (tab.assert_in_step()["moves"], tab.player.results(1)["played"]) == (2, 2)


def test_the_daily_page_shows_and_sends_a_game_that_was_played_offline(kept_tab, relay):
    tab = kept_tab
    tab.visit("/daily/")
    tab.page.locator("[data-daily='1']").click()
    expect(tab.page.get_by_text("The daily deal of")).to_be_visible()
    tab.ready()
    relay.cut()
    tab.play_unsent(["draw"] * 2)
    tab.page.goto(f"{relay.url}/daily/")
    expect(tab.page.locator("[data-deal-of='3']")).to_contain_text("Not played yet")
    expect(tab.page.locator("[data-deal-of='1']")).not_to_contain_text("Not played yet")
    relay.mend()
    until(lambda: tab.player.current()["moves"] == 2)


def test_with_storage_blocked_play_goes_on_in_memory(open_tab, relay):
    block = """for (const name of ["localStorage", "indexedDB"])
      Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });"""  # noqa: E501
    tab = open_tab(on=relay, prepare=lambda page: page.add_init_script(block))
    tab.play(["draw"])
    relay.cut()
    tab.play_unsent(["draw"] * 2)
    expect(mark(tab)).to_have_text("Not saved")
    relay.mend()
    tab.ready()
    tab.reload()
    assert tab.assert_in_step()["moves"] == 3


def test_it_plays_over_plain_http(browser, tmp_path):
    server = Server(tmp_path, SOLITAIRE_SOLVER_WORKERS="0")
    server.port = free_port()
    home = server.settings["SOLITAIRE_PUBLIC_URL"] = f"http://home.test:{server.port}"
    playwright = SimpleNamespace(chromium=browser.browser_type)
    with server, launch(playwright, "--host-resolver-rules=MAP home.test 127.0.0.1") as own:
        tab = Tab(own.new_context(), SimpleNamespace(url=home, port=server.port))
        assert tab.page.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False] * 2
        tab.page.context.set_offline(True)
        tab.button("new").click()
        tab.play_unsent(["draw"] * 3)
        tab.page.context.set_offline(False)
        assert (tab.assert_in_step()["moves"], tab.errors) == (3, [])


def test_a_new_release_takes_over_at_the_next_load_and_not_before(open_tab, tmp_path):
    module = "tests.support.next_release_settings"
    changed = tmp_path / "changed/frontend/engine/cards.js"
    changed.parent.mkdir(parents=True)
    settings = {"DJANGO_SETTINGS_MODULE": module, "PYTHONPATH": str(ROOT)}
    with Server(tmp_path, SOLITAIRE_SOLVER_WORKERS="0", **settings) as server:
        tab = open_tab(on=server, service_workers="allow")
        tab.wait_until_kept()
        tab.play(["draw"])
        scripts = "performance.getEntriesByType('resource').map(({ name }) => name)"
        old = {name for name in tab.page.evaluate(scripts) if re.search(r"/(page|rules)\.", name)}
        tab.page.evaluate(
            "void (navigator.serviceWorker.oncontrollerchange = () => (window.next = 1))"
        )
        server.kill()
        source = (ROOT / "frontend/static/frontend/engine/cards.js").read_text()
        changed.write_text(source + "globalThis.isNewRelease = true;\n")
        server.start()
        tab.page.wait_for_function("() => window.next")
        tab.play(["draw"])
        assert tab.page.evaluate("window.isNewRelease") is None

        server.kill()
        tab.reload()
        assert tab.page.evaluate("window.isNewRelease")
        assert (len(old), old & set(tab.page.evaluate(scripts))) == (2, set())
        expect(tab.stat("moves")).to_have_text("2")
        tab.page.context.close()


@pytest.mark.quick
def test_deleting_everything_clears_the_browser(tab):
    tab.play(["draw"])
    tab.page.goto(f"{tab.server.url}/data/")
    tab.page.wait_for_selector("main[data-status=ready]")
    tab.button("erase").click()
    tab.choose("Delete everything")
    expect(tab.notice()).to_have_text("Everything has been deleted.")
    assert tab.page.evaluate("localStorage.length") == 0
    assert tab.page.evaluate(COPY_IN_INDEXEDDB) is None


def test_an_erased_players_moves_go_nowhere_and_the_page_says_so(tab, relay):
    relay.cut()
    tab.tap_stock()
    tab.player.send("DELETE", "me/").expect(204)
    relay.mend()
    expect(tab.notice()).to_contain_text("have been deleted")
    expect(tab.stat("moves")).to_have_text("0")
    tab.ready()
    assert tab.page.request.get(f"{relay.url}/api/v1/games/").json()["results"] == []
