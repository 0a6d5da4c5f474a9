import pytest
from playwright.sync_api import expect

from tests.support.tables import OPENING, WIN_1, WIN_3, WINS

pytestmark = pytest.mark.moving

WATCH = """() => {
  const animate = Element.prototype.animate;
  window.moving = [];
  Element.prototype.animate = function (frames, timing) {
    if (frames.transform || frames.translate) moving.push(this.className);
    return animate.call(this, frames, timing);
  };
}"""


def motions(tab, act):
    tab.page.evaluate(WATCH if not tab.page.evaluate("'moving' in window") else "moving = []")
    act()
    tab.rest()
    return set(tab.page.evaluate("moving"))


def test_cards_fly_turn_and_shake(tab):
    tab.load(OPENING)
    assert motions(tab, tab.card("AC").click) == {"body", "card"}
    assert motions(tab, tab.button("undo").click) == {"body", "card"}
    assert motions(tab, tab.card("9D").click) == {"card"}


def test_with_reduced_motion_nothing_moves_and_the_place_is_marked(open_tab):
    tab = open_tab(reduced_motion="reduce")
    tab.load(OPENING)
    assert motions(tab, tab.card("6H").click) == set()
    expect(tab.card("6H")).to_contain_class("landed")
    tab.load(WIN_3, -9)
    assert motions(tab, tab.button("finish").click) == set()
    expect(tab.button("again")).to_be_visible()


def test_motion_can_be_quicker_or_none(tab):
    tab.load(OPENING)
    flight = """() => {
      document.querySelector("[data-card=AC]").click();
      return document.querySelector("[data-card=AC] .body").getAnimations()[0]?.effect
        .getTiming().duration;
    }"""
    durations = []
    for motion in ("normal", "quick", "none"):
        tab.set_look(motion=motion)
        durations.append(tab.page.evaluate(flight))
        tab.press("u")
        tab.rest()
    assert durations == [durations[0], durations[0] / 2, None]


def test_the_deal_takes_input_while_it_runs(tab):
    tab.rest()
    tab.page.context.new_cdp_session(tab.page).send(
        "Animation.setPlaybackRate", {"playbackRate": 0}
    )
    tab.player.load(OPENING)
    tab.assert_in_step()
    tab.page.mouse.click(*tab.card_spot("AC"))
    assert tab.assert_in_step()["moves"] == 1


def test_the_celebration_can_be_skipped_and_the_summary_names_only_new_records(tab):
    longer = next(row for row in WINS if row["draw"] == 1 and row is not WIN_1)
    for row, is_record in ((WIN_1, True), (longer, False)):
        tab.load(row, -1)
        tab.button("finish").click()
        expect(tab.page.locator(".celebrating")).to_be_visible()
        tab.button("skip").dispatch_event("click")
        expect(tab.page.locator("[data-summary=moves]")).to_have_text(
            str(len(row["moves"].split()))
        )
        expect(tab.page.locator("[data-results=draw1]")).to_contain_text(
            "1 of 1" if is_record else "2 of 2"
        )
        expect(tab.page.get_by_text("New fewest moves")).to_be_visible(visible=is_record)
        assert (
            tab.page.evaluate("document.getAnimations().filter(a => !a.animationName).length") == 0
        )


def test_closing_in_the_middle_of_finish_loses_nothing(tab):
    tab.load(WIN_1, -20)
    with tab.page.expect_request("**/sync/"):
        tab.button("finish").click()
    tab.page.reload()
    expect(tab.button("again")).to_be_visible()
    tab.ready()
    assert tab.player.results(1)["won"] == 1
