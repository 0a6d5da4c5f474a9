"""With a catalog that has no Latin letter in it, any that reaches a player has bypassed it."""

import re
import shutil
from pathlib import Path

import pytest
from django.conf import settings as real
from playwright.sync_api import expect

from frontend.translation import catalog, extraction
from frontend.translation.proofreading import PLACEHOLDER
from tests.support.players import Player, over_http
from tests.support.server import ROOT, Server
from tests.support.tables import OPENING, WIN_1

# It stands in for Russian, so that the browser's own dates and lists have no Latin letters either.
LANGUAGE = "ru"


def disguise(text):
    return re.sub(f"({PLACEHOLDER.pattern})|[A-Za-z]", lambda found: found[1] or "ж", text)


@pytest.fixture
def pseudo_server(tmp_path, settings):
    shutil.copytree(real.CATALOG_DIR, tmp_path / "locale")
    settings.CATALOG_DIR = tmp_path / "locale"
    words = catalog.read(LANGUAGE)
    for message in words:
        if message.id:
            plural = message.pluralizable
            message.string = [disguise(message.id[1])] * 3 if plural else disguise(message.id)
    extraction.write(LANGUAGE, words)
    module = {"DJANGO_SETTINGS_MODULE": "tests.support.pseudo_settings", "PYTHONPATH": str(ROOT)}
    with Server(tmp_path, **module) as running:
        yield running


def test_no_text_bypasses_the_catalog(open_tab, pseudo_server):
    latin = []

    def watch(page):
        page.expose_function("reportLatin", lambda text: latin.append(text))
        page.add_init_script(path=Path(__file__).parent / "latin.js")

    home = f"{pseudo_server.url}/{LANGUAGE}/"
    tab = open_tab(on=pseudo_server, prepare=watch, path=f"/{LANGUAGE}/")
    page, message = tab.page, tab.page.locator("[data-notice=message]")

    def visit(path):
        page.goto(home + path)
        expect(page.locator("[data-status=loading]")).to_have_count(0)

    tab.load(OPENING)
    tab.button("hint").click()
    expect(message).not_to_be_empty(timeout=120_000)
    tab.card("9D").click()
    tab.card("6H").focus()
    tab.press("Space", "Escape", "Enter")
    tab.ready()
    for key in "duhpp":
        tab.press(key)
        tab.ready()
    lost = tab.player.load(WIN_1, 3)
    tab.assert_in_step()
    for line in ("1", "table", "top", "moves", "help", "8"):
        tab.type(line)
    tab.ask_the_coach()
    page.locator(".hinted").first.wait_for(timeout=120_000)
    page.route("**/sync/", lambda route: route.abort())
    tab.pile("stock").click()
    expect(page.locator("[data-notice=connection]")).not_to_be_empty()
    page.unroute("**/sync/")
    tab.ready()
    for _ in range(5):
        Player(over_http(pseudo_server)).load(WIN_1, 1)
    tab.player.load(WIN_1)
    expect(page.locator("[data-comparison]")).not_to_be_empty()

    visit(f"games/{lost['id']}/")
    tab.button("win").click()
    visit("stats/")
    visit("data/")
    tab.button("token").click()
    tab.button("recovery").click()
    page.locator("dialog[open] [value=done]").click()
    expect(page.locator("[data-list=devices] li")).to_have_count(2)
    tab.button("erase").click()
    visit("learn/")
    page.locator("[data-action=watch]").first.click()
    tab.button("hint").click()
    tab.button("apply").click()
    visit("learn/drills/#today/next")
    tab.button("hint").click()
    visit("join/#unknown")
    expect(page.locator(".problem")).not_to_be_empty()
    for path in (
        "daily/",
        "trophies/",
        "draw-3/",
        "vegas/",
        "rules/",
        "privacy/",
        "offline/",
        "?daily=0",
        "embed/",
        "embed/?draw=2",
        "deal/0/",
        "nowhere/",
    ):
        visit(path)
    # The embed's error names its parameter. Finding that also shows that the watch works.
    assert [re.sub("[^A-Za-z]", "", text) for text in set(latin)] == ["draw"]
    page.close()
