"""The table, while another device plays too or the server is slow to say so."""

from datetime import UTC, datetime
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.tables import OPENING


@pytest.fixture
def tab(open_tab, relay):
    return open_tab(PHONE, on=relay)


@pytest.mark.parametrize(("button", "line"), [("this", ["draw"]), ("that", ["AC>f", "2C>f"])])
def test_lines_that_differ_are_both_shown_and_the_player_chooses(tab, relay, button, line):
    def expect_shown(side, pile, card):
        shown = f"[data-side={side}] [data-pile={pile}] [data-card='{card}']"
        expect(tab.page.locator(shown)).to_be_visible()

    tab.load(OPENING)
    relay.cut()
    tab.page.get_by_role("button", name="stock, 24 cards").press("Enter")
    tab.player.play("AC>f")
    relay.mend()
    expect_shown("here", "waste", "3C")
    expect_shown("there", "fC", "AC")
    tab.press("Enter", "Enter", "Space", "d")
    tab.player.play("2C>f")
    expect_shown("there", "fC", "2C")
    for choice in ("here", "there"):
        expect(tab.page.locator(f"dialog[open] [value={choice}]")).to_be_in_viewport(ratio=1)
    tab.assert_accessible()
    tab.page.reload()
    tab.choose(f"Go on with {button} one")
    tab.assert_in_step()
    assert tab.player.line() == line


@pytest.mark.quick
def test_the_bank_follows_games_that_another_device_sends_late(tab):
    tab.set_options(scoring="vegas", passes=1)
    tab.load({"deal": 7, "draw": 1, "passes": 1, "moves": "draw"})
    expect(tab.stat("bank")).to_contain_text("52")
    for _ in range(2):
        dealt = {"draw": 1, "passes": 1, "kind": "numbered", "deal": 8, "ended": True}
        report = {"keep": 0, "moves": "draw", "cursor": 1, "status": "abandoned"}
        start = dealt | {"dealt_at": datetime.now(UTC).isoformat()}
        tab.player.send("POST", f"games/{uuid4()}/sync/", report | {"start": start}).expect(200)
    expect(tab.stat("bank")).to_contain_text("156")


def test_a_deal_link_asks_about_a_game_that_the_server_is_slow_to_tell_of(tab):
    tab.page.goto("about:blank")
    tab.player.start("draw draw")
    held = []
    tab.page.route("**/session/", lambda route: held.append(route), times=1)
    tab.visit("/deal/42/")
    expect(tab.page.get_by_text("Deal 42, Draw 1.")).to_be_visible()
    held[0].continue_()
    tab.choose("Keep playing")
    assert tab.assert_in_step()["moves"] == 2


def test_a_deal_that_never_comes_can_be_canceled_or_replaced_at_once(open_tab):
    tab = open_tab(prepare=lambda page: page.route("**/reserve/", lambda route: None))
    first = tab.assert_in_step()["id"]
    tab.choose_game("Expert")
    expect(tab.notice()).to_have_text("Dealing…")
    tab.button("stop-dealing").click()
    expect(tab.notice()).to_be_empty()
    tab.choose_game("Expert")
    expect(tab.button("stop-dealing")).to_be_visible()
    tab.choose_game("Random")
    expect(tab.page.locator(".table")).not_to_have_attribute("data-game", first)
    expect(tab.button("stop-dealing")).to_be_hidden()
