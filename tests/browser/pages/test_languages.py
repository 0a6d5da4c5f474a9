import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from frontend.translation import catalog
from frontend.translation.languages import NAMES, prefix_of
from tests.support.browser import PHONE
from tests.support.tables import OPENING, WIN_1

CLIPPED = (Path(__file__).parent / "clipped.js").read_text()

SMALLEST_GAP = """() => {
  const boxes = [...document.querySelector(".picture").querySelectorAll(".label")].slice(0, 3)
    .map((label, _, __, range = new Range()) =>
      (range.selectNodeContents(label), range.getBoundingClientRect()));
  return Math.min(boxes[1].left - boxes[0].right, boxes[2].left - boxes[1].right);
}"""


def clipped(tab):
    return tab.page.evaluate(CLIPPED)


def test_the_offer_and_the_picker_keep_the_game(open_tab):
    tab = open_tab(PHONE, locale="de-CH")
    tab.play(["draw"])
    game, page = tab.assert_in_step(), tab.page
    assert tab.button("undo").bounding_box()["y"] + 44 <= 640
    tab.assert_accessible()
    page.locator(".offer").get_by_role("link", name="Deutsch").click()
    expect(tab.button("undo")).to_have_text(catalog.read("de")["Undo"].string)
    expect(page.locator(".offer")).to_have_count(0)

    tab.open_languages()
    expect(page.locator(".picker a:visible")).to_have_count(24)
    tab.assert_accessible()
    page.get_by_role("link", name="日本語").click()
    page.wait_for_url("**/ja/")
    assert tab.assert_in_step()["id"] == game["id"]
    expect(page.locator(".offer")).to_have_count(0)
    page.goto(f"{tab.server.url}/learn/")
    expect(page.locator(".offer a")).to_have_text("日本語")
    with page.expect_response("**/dismiss/"):
        page.locator(".offer button").click()
    page.reload()
    expect(page.locator(".offer")).to_have_count(0)


@pytest.mark.parametrize("service_workers", ["block", "allow"])
def test_a_chosen_language_and_the_beginners_prompt_are_kept(open_tab, service_workers):
    tab = open_tab(PHONE, locale="de", service_workers=service_workers)
    page = tab.page
    if service_workers == "allow":
        tab.wait_until_kept()
    page.locator(".offer a").click()
    page.wait_for_url("**/de/")
    expect(page.locator("[data-lesson-link]")).to_be_visible()
    assert page.goto(tab.server.url).request.redirected_from is None
    expect(page.locator("html")).to_have_attribute("lang", "de")
    tab.open_languages()
    page.get_by_role("link", name="English").click()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(page.locator(".offer")).to_have_count(0)


def test_no_labels_run_together_in_the_lessons_pictures(browser, server):
    with browser.new_context(**PHONE, java_script_enabled=False) as context:
        page, gaps = context.new_page(), {}
        for language in NAMES:
            page.goto(f"{server.url}{prefix_of(language)}/learn/")
            gaps[language] = page.evaluate(SMALLEST_GAP)
    assert {language: gap for language, gap in gaps.items() if gap < 4} == {}


@pytest.mark.quick
def test_a_join_link_keeps_its_code_in_another_language(open_tab):
    tab = open_tab(locale="fr")
    tab.page.goto(f"{tab.server.url}/join/#the-code")
    tab.page.locator(".offer a").click()
    expect(tab.page).to_have_url(f"{tab.server.url}/fr/join/#the-code")


@pytest.mark.parametrize(
    ("language", "time"),
    [("ar", r"0:\d\d"), ("fa", "\u06f0:[\u06f0-\u06f9]{2}"), ("he", r"0:\d\d")],
)
def test_right_to_left_leaves_cards_times_and_arrows_right(open_tab, language, time):
    tab = open_tab(path=f"/{language}/")
    tab.load(OPENING)
    assert tab.button("new").bounding_box()["x"] < tab.pile_spot("t1")[0]
    assert tab.pile_spot("t1")[0] < tab.pile_spot("t7")[0]
    tab.card("6H").focus()
    tab.press("ArrowRight")
    expect(tab.card("AC")).to_be_focused()
    tab.press("Enter")
    words = catalog.read(language)
    heard = words["%(card)s to its foundation."].string % {"card": words["ace of clubs"].string}
    expect(tab.heard()).to_contain_text(heard)
    expect(tab.stat("time")).to_have_text(re.compile(f"^{time}$"))
    tab.drag("6H", "t1")
    tab.ready()
    assert tab.player.line() == ["AC>f", "6H>t1"]


def test_no_language_is_clipped_on_the_table_at_320_px(open_tab):
    tab, faults = (
        open_tab(PHONE | {"viewport": {"width": 320, "height": 568}}),
        {},
    )
    tab.page.set_extra_http_headers({"Accept-Language": "sv"})
    for language in NAMES:
        tab.page.goto(f"{tab.server.url}{prefix_of(language)}/")
        tab.ready()
        faults[language] = clipped(tab)
        tab.button("options").dispatch_event("click")
        faults[language] += clipped(tab)
        tab.page.evaluate("document.documentElement.dataset.largePrint = true")
        faults[language] += clipped(tab)
        tab.press("Escape")
        faults[language] += clipped(tab)
    assert {language: found for language, found in faults.items() if found} == {}


@pytest.mark.parametrize("language", ["de", "ar", "hi", "th", "ja"])
def test_nothing_is_clipped_on_any_page_at_360_px(open_tab, language):
    tab = open_tab(PHONE, path=f"/{language}/")
    game = tab.player.load(WIN_1)
    tab.page.locator(".summary").wait_for()
    assert clipped(tab) == []
    for path in (
        "learn/",
        "learn/drills/#regroup/1",
        "stats/",
        "daily/",
        "trophies/",
        "rules/",
        "data/",
        "privacy/",
        "join/",
        "challenges/",
        f"games/{game['id']}/",
    ):
        tab.page.goto(f"{tab.server.url}/{language}/{path}")
        expect(tab.page.locator("[data-status=loading]")).to_have_count(0)
        assert clipped(tab) == [], path
