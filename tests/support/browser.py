"""Chromium, and a tab with the game in it."""

import os
import shutil
import time

from playwright.sync_api import expect

from games.engine.cards import RANKS

from .players import Player, over_http
from .server import ROOT

AXE = ROOT / "frontend/node_modules/axe-core/axe.min.js"
DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

SIDEWAYS = PHONE | {"viewport": {"width": 667, "height": 375}}
TABLET = PHONE | {"viewport": {"width": 768, "height": 1024}}
# For long games with a mouse: without a GPU, a frame costs by its area.
SMALL_WINDOW = {"viewport": {"width": 480, "height": 700}}
HUGE = {"viewport": {"width": 3840, "height": 2160}}

PILES = """(root) => Object.fromEntries([...root.querySelectorAll(".pile")].map((pile) => [
  pile.dataset.pile,
  [...pile.querySelectorAll(".slot")].map((slot) => slot.dataset.card ?? null),
]))"""

expect.set_options(timeout=20_000)


def chromium_path():
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    return os.environ.get("CHROMIUM") or next(filter(None, found), None)


def launch(playwright, *arguments):
    """The shell is the same engine without the rest of the browser, and lighter."""
    path = os.environ.get("CHROMIUM") or shutil.which("chromium-headless-shell") or chromium_path()
    return playwright.chromium.launch(executable_path=path, args=["--disable-gpu", *arguments])


def piles_of(board):
    piles = {"stock": [None] * board["stock"], "waste": board["waste"]}
    for suit, height in board["foundations"].items():
        piles[f"f{suit}"] = [rank + suit for rank in RANKS[:height]]
    for number, column in enumerate(board["tableau"], 1):
        piles[f"t{number}"] = [None] * column["hidden"] + column["cards"]
    return piles


class Tab:
    _devtools = None

    def __init__(self, context, server, prepare=None, path="/"):
        self.server = server
        self.page = context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note)
        if prepare:
            prepare(self.page)
        self.page.goto(server.url + path)
        self.ready()
        cookies = {cookie["name"]: cookie["value"] for cookie in context.cookies()}
        headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items()),
            "X-CSRFToken": cookies["csrftoken"],
        }
        self.player = Player(over_http(server), headers)  # the same player, from outside

    def _note(self, message):
        # Chromium logs every 4xx and lost connection by itself; those are part of play.
        own = not message.text.startswith(("Failed to load resource", "WebSocket connection"))
        if message.type == "error" and own:
            self.errors.append(message.text)

    def ready(self):
        self.page.wait_for_selector(
            ".table:not([data-status=loading], [data-partial], [data-pending])"
        )

    def shown(self):
        """The table is up, whatever the server has."""
        self.page.wait_for_selector(".table:not([data-status=loading], [data-partial])")

    def reload(self):
        self.page.reload()
        self.shown()

    def saved(self):
        return self.page.evaluate("JSON.parse(localStorage['solitaire-saved'])")

    def wait_until_kept(self):
        """Until the service worker has its pages."""
        self.page.wait_for_selector("html[data-offline=all]")
        self.page.wait_for_function("() => navigator.serviceWorker.controller")

    def visit(self, path):
        self.page.goto(path if "://" in path else self.server.url + path)
        self.page.wait_for_selector("[data-status]:not([data-status=loading], [data-partial])")

    def make_link(self, action):
        self.visit("/data/")
        self.button(action).click()
        picture = self.page.get_by_alt_text("QR code")
        expect(picture).to_be_visible()
        assert picture.evaluate("image => image.decode().then(() => true)")
        url = self.page.locator("[data-copyable=link] code").inner_text()
        self.choose("Done")
        return url

    def notice(self, name="message"):
        return self.page.locator(f"[data-notice={name}]")

    def rest(self):
        self.ready()
        self.page.wait_for_function("() => document.getAnimations().length === 0")

    def set_options(self, **options):
        self.player.send("PATCH", "me/", {"options": options}).expect(200)
        self.page.reload()
        self.rest()

    def set_look(self, **options):
        """As from another device, with no reload."""
        self.player.send("PATCH", "me/", {"options": options}).expect(200)
        for name, value in options.items():
            attribute = f"data-{name.replace('_', '-')}"
            expect(self.page.locator("html")).to_have_attribute(attribute, str(value).lower())

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def focused(self):
        return self.page.locator(":focus")

    def heard(self):
        return self.page.locator("[data-notice=log] p").last

    def assert_accessible(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        found = self.page.evaluate(
            "axe.run({rules: {'target-size': {enabled: true}}}).then((all) => all.violations)"
        )
        faults = [(each["id"], node["html"]) for each in found for node in each["nodes"]]
        assert not faults, faults

    def load(self, row, moves=None):
        self.player.load(row, moves)
        self.page.reload()
        self.rest()

    def card(self, card):
        return self.page.locator(f'.table [data-card="{card}"]')

    def pile(self, pile):
        return self.page.locator(f'.table [data-pile="{pile}"]')

    def button(self, action):
        return self.page.locator(f'[data-action="{action}"]')

    def stat(self, name):
        return self.page.locator(f'[data-stat="{name}"]')

    def choose(self, name):
        self.page.locator("dialog[open]").get_by_role("button", name=name, exact=True).click()

    def reach_the_coach(self):
        self.button("hint").click()
        self.button("coach").click()

    def ask_the_coach(self):
        self.reach_the_coach()
        self.page.locator("[data-dialog=coach] [value=yes]").click()

    def type(self, line):
        self.page.locator("#typed").fill(line)
        self.press("Enter")

    def follow(self, name):
        """A link in the menu."""
        self.page.locator(".menu > summary").click()
        self.page.locator(".sheet").get_by_role("link", name=name, exact=True).click()

    def open_languages(self):
        self.page.locator(".menu > summary").click()
        self.page.locator(".picker summary").click()

    def choose_game(self, *choices):
        self.button("new-game").click()
        for name in choices:
            self.page.get_by_role("radio", name=name, exact=True).check()
        self.page.locator("[value=deal]").click()
        self.page.wait_for_function("() => new Promise((done) => setTimeout(done, 0, true))")

    def spot(self, selector):
        """A point on the visible top strip of a card or pile."""
        return self.page.evaluate(
            """(selector) => {
              const box = document.querySelector(selector).getBoundingClientRect();
              return [box.x + Math.min(box.width / 2, 22), box.y + Math.min(box.height / 2, 10)];
            }""",
            selector,
        )

    def card_spot(self, card):
        return self.spot(f'.table [data-card="{card}"]')

    def pile_spot(self, pile):
        return self.spot(f'.table [data-pile="{pile}"]')

    def click_at(self, spot, seconds):
        """With a time of its own, so that the test decides what is a double tap."""
        if not self._devtools:
            self._devtools, self._start = self.page.context.new_cdp_session(self.page), time.time()
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": spot[0], "y": spot[1], "button": "left"}
            self._devtools.send(
                "Input.dispatchMouseEvent", event | {"timestamp": self._start + seconds}
            )

    def tap_stock(self):
        self.page.mouse.click(*self.pile_spot("stock"))

    def drag(self, card, pile):
        self.page.mouse.move(*self.card_spot(card))
        self.page.mouse.down()
        self.page.mouse.move(*self.pile_spot(pile), steps=2)
        self.page.mouse.up()

    def play(self, moves):
        self.play_unsent(moves)
        self.ready()

    def play_unsent(self, moves):
        """Click the stock and drag the cards, with no wait for the server."""
        for move in moves:
            card, _, place = move.partition(">")
            if place:
                self.drag(card, f"f{card[1]}" if place == "f" else place)
            else:
                self.tap_stock()

    def piles(self):
        return self.page.evaluate(PILES, self.page.query_selector(".table"))

    def assert_in_step(self):
        """The page shows just what the server has."""
        self.ready()
        game = self.player.current()
        expect(self.stat("moves")).to_have_text(f"{game['moves']:,}")
        expect(self.page.locator(".table")).to_have_attribute("data-game", game["id"])
        assert self.piles() == piles_of(game["board"])
        return game
