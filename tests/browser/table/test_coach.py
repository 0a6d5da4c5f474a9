import pytest
from playwright.sync_api import expect

from tests.support.browser import SMALL_WINDOW
from tests.support.tables import OPENING, reference

LOST = reference("positions", "unwinnable")


def marked_move(tab):
    """What the coach points at: a card and a pile, or just the stock."""
    tab.ready()
    expect(tab.page.locator("[data-notice=message]")).to_contain_text("can be won")
    return tab.page.evaluate(
        """() => [
          document.querySelector(".hinted:not(.goal)").dataset.card,
          document.querySelector(".hinted.goal")?.closest(".pile").dataset.pile,
        ]"""
    )


def test_a_game_is_lost_then_taken_back_and_won_with_the_coach(open_tab):
    tab = open_tab(SMALL_WINDOW)
    tab.load(LOST, 0)
    tab.play(LOST["moves"].split())
    expect(tab.button("coach")).to_be_hidden()
    tab.reach_the_coach()
    tab.choose("Not now")
    assert not tab.player.current()["assisted"]
    tab.ask_the_coach()
    expect(tab.page.get_by_text("cannot be won any more")).to_be_visible()
    tab.button("go-back").click()
    while not tab.button("finish").is_visible():
        card, pile = marked_move(tab)
        tab.drag(card, pile) if card else tab.tap_stock()
        tab.ready()
    tab.button("finish").click()
    game = tab.assert_in_step()
    assert (game["status"], game["assisted"]) == ("won", True)
    tab.page.get_by_role("link", name="Review this game").click()
    expect(tab.page.locator("[data-review=verdict]", has_text="You won")).to_be_visible()


@pytest.mark.quick
def test_the_coach_says_when_a_deal_never_could_be_won(tab):
    tab.load(reference("deals", "unwinnable", draw=1))
    tab.ask_the_coach()
    expect(tab.page.get_by_text("never could be won")).to_be_visible()
    expect(tab.button("go-back")).to_be_hidden()


def test_tapping_each_card_that_the_coach_marks_wins(open_tab):
    tab = open_tab(SMALL_WINDOW)
    tab.load({"deal": 3, "draw": 1})
    tab.ask_the_coach()
    for turn in range(200):
        if tab.button("finish").is_visible():
            break
        card, pile = marked_move(tab)
        if not card:
            tab.tap_stock()
        elif turn % 2:
            tab.card(card).press("Enter")
        else:
            tab.click_at(tab.card_spot(card), 60 * turn)  # always ahead of the real clock
        assert not card or card in tab.piles()[pile]
    expect(tab.button("finish")).to_be_visible()


def test_a_hint_that_is_still_awaited_does_not_swallow_the_next_moves(tab):
    tab.load(OPENING)
    tab.page.route("**/hint/", lambda route: None, times=1)
    with tab.page.expect_request("**/hint/"):
        tab.button("hint").click()
    tab.press("d", "h")
    expect(tab.button("coach")).to_be_visible()


def test_the_offer_to_go_back_stays_through_a_hint_and_a_reload(tab):
    tab.load(LOST)
    tab.ask_the_coach()
    expect(tab.button("go-back")).to_be_visible()
    tab.button("hint").click()
    expect(tab.notice()).not_to_contain_text("cannot be won")
    expect(tab.button("go-back")).to_be_visible()
    tab.reload()
    expect(tab.button("coach")).to_have_text("Stop the coach")
    expect(tab.button("go-back")).to_be_visible()
    tab.button("coach").click()
    expect(tab.page.locator(".notices .button:visible")).to_have_count(0)
