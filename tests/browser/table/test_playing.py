import re

import pytest
from playwright.sync_api import expect

from games.engine import rules
from games.engine.best import best_places
from tests.support.browser import SMALL_WINDOW
from tests.support.tables import WIN_1, WIN_3, position_of, rows

pytestmark = pytest.mark.moving


def first_position(row, wanted):
    """The move count and card of the first place in a game where `wanted(card, legal, best)`."""
    for count in range(len(row["moves"].split())):
        position = position_of(row, count)
        legal = rules.legal_moves(position)
        for card, place in best_places(position, legal).items():
            if wanted(card, [str(move) for move in legal], place):
                return count, card, place
    raise LookupError


def test_a_whole_game_is_won_by_dragging(open_tab):
    tab = open_tab(SMALL_WINDOW, reduced_motion="reduce")
    expect(tab.page.locator("[data-results=draw3]")).to_contain_text("0 of 0")
    tab.load(WIN_3, 0)
    line = WIN_3["moves"].split()
    tab.play(line)
    assert tab.assert_in_step()["status"] == "won"
    assert tab.player.line() == line
    expect(tab.page.get_by_role("heading", name="You won!")).to_be_visible()
    expect(tab.page.locator("[data-results=draw3] td")).to_have_text(
        ["1 of 1", re.compile(r"\d:\d\d"), str(len(line))]
    )


@pytest.mark.quick
def test_a_tap_sends_a_card_to_its_best_place_or_counts_nothing(tab):
    count, card, place = first_position(WIN_1, lambda card, legal, place: place != "f")
    tab.load(WIN_1, count)
    tops = [
        column["cards"][-1] for column in tab.player.game["board"]["tableau"] if column["cards"]
    ]
    tab.card(next(top for top in tops if top not in tab.player.game["best"])).click()
    assert tab.assert_in_step()["moves"] == count
    tab.card(card).click()
    tab.assert_in_step()
    assert tab.player.line()[count:] == [f"{card}>{place}"]


def test_a_double_tap_goes_to_the_foundation_as_one_move(tab):
    count, card, _ = first_position(WIN_1, lambda c, legal, to: to != "f" and f"{c}>f" in legal)
    tab.load(WIN_1, count)
    tab.page.mouse.dblclick(*tab.card_spot(card))
    tab.assert_in_step()
    assert tab.player.line()[count:] == [f"{card}>f"]


@pytest.mark.parametrize(("gap", "is_double"), [(0.28, True), (0.4, False)])
def test_one_window_holds_for_both_taps(tab, gap, is_double):
    count, card, place = first_position(WIN_1, lambda c, legal, to: to != "f" and f"{c}>f" in legal)
    tab.load(WIN_1, count)
    spot = tab.card_spot(card)
    for seconds in (0, gap):
        tab.click_at(spot, seconds)
        tab.assert_in_step()
    assert tab.player.line()[count] == f"{card}>{'f' if is_double else place}"


def test_a_card_dropped_nowhere_glides_back(tab):
    tab.load(WIN_1, 0)
    card = tab.player.game["board"]["tableau"][6]["cards"][0]
    before = tab.card(card).locator(".card").bounding_box()
    tab.drag(card, "stock")
    tab.rest()
    assert tab.card(card).locator(".card").bounding_box() == before
    assert tab.assert_in_step()["moves"] == 0


@pytest.mark.quick
def test_undo_and_redo_also_after_a_reload(tab):
    tab.load(WIN_3, 20)
    for action, moves in (("undo", 19), ("undo", 18), ("redo", 19)):
        tab.button(action).click()
        assert tab.assert_in_step()["moves"] == moves


@pytest.mark.quick
def test_a_hint_points_and_explains_but_does_not_play(tab):
    tab.load(WIN_1, 0)
    tab.button("hint").click()
    hint = tab.player.do("hint")
    expect(tab.notice()).to_contain_text(hint["short"])
    tab.button("why").click()
    expect(tab.notice()).to_have_text(hint["message"])
    expect(tab.page.locator(".hinted").first).to_be_visible()
    assert tab.assert_in_step()["moves"] == 0


def test_no_moves_left_is_said_unasked_after_an_idle_pass_and_by_hint(tab):
    row = next(row for row in rows("dead-ends") if row["stuck"])
    row["moves"] = re.sub("( draw| recycle)+$", "", row["moves"])
    tab.load(row)
    notice, board = tab.page.get_by_text("No moves left"), tab.player.game["board"]
    expect(notice).to_be_hidden()
    for _ in range((board["stock"] + len(board["waste"])) // tab.player.game["draw"] + 2):
        tab.tap_stock()
    expect(notice).to_be_visible()
    tab.assert_accessible()
    moves = tab.assert_in_step()["moves"]
    expect(tab.page.locator(".ways-out .button")).to_have_text(
        ["Could it have been won?", "End and review", "New game"]
    )
    tab.button("undo").click()
    assert tab.assert_in_step()["moves"] == moves - 1
    tab.load(row)
    expect(notice).to_be_hidden()
    tab.button("hint").click()
    expect(notice).to_be_visible()
    tab.reload()
    expect(notice).to_be_visible()


@pytest.mark.quick
def test_finish_pressed_twice_wins_once(tab):
    tab.load(WIN_1, 0)
    expect(tab.button("finish")).to_be_hidden()
    tab.load(WIN_1, -20)
    expect(tab.page.locator(".deal-kind")).to_have_text("Draw 1")
    tab.button("undo").click()
    tab.button("finish").dblclick()
    expect(tab.page.locator("[data-notice=log] p", has_text="You won")).to_have_count(1)
    assert tab.assert_in_step()["status"] == "won"
    expect(tab.page.locator("[data-summary=help]")).to_have_text("1 undo")
    assert tab.player.results(1)["won"] == 1


def test_pause_hides_the_cards(tab):
    tab.load(WIN_1, 5)
    tab.button("pause").click()
    expect(tab.page.locator("[data-card]")).to_have_count(0)
    tab.ready()
    assert not tab.player.current()["clock"]["running"]
    tab.button("resume").click()
    assert tab.assert_in_step()["clock"]["running"]


def test_replacing_a_game_with_moves_asks_first(tab):
    tab.load(WIN_1, 5)
    first = tab.player.game
    tab.button("new").click()
    tab.choose("Keep playing")
    assert tab.assert_in_step()["id"] == first["id"]
    tab.visit("/deal/42/?draw=3")
    expect(tab.page.locator("dialog[open]")).to_contain_text("On offer: Deal 42, Draw 3.")
    tab.choose("Keep playing")
    tab.button("new").click()
    tab.choose("Restart this deal")
    expect(tab.stat("moves")).to_have_text("0")
    assert tab.assert_in_step()["deal"] == first["deal"]

    with tab.page.expect_response("**/me/"):
        tab.choose_game("Draw 3")
    assert tab.assert_in_step()["draw"] == tab.player.get("me/")["options"]["draw"] == 3
