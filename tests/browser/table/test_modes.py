from playwright.sync_api import expect

from tests.support.browser import SMALL_WINDOW
from tests.support.services import until
from tests.support.tables import rows

VEGAS_1, VEGAS_3 = rows("limited")


def test_vegas_is_won_and_banked_with_and_without_a_network(open_tab, relay):
    tab = open_tab(SMALL_WINDOW, on=relay, service_workers="allow")
    tab.wait_until_kept()
    tab.choose_game("Draw 3", "Vegas")
    expect(tab.stat("score")).to_have_text("-52")
    game = tab.assert_in_step()
    assert (game["draw"], game["passes"]) == (3, 3)
    expect(tab.stat("bank")).to_have_text("Bank: 0")

    tab.load(VEGAS_3, -3)
    expect(tab.stat("bank")).to_have_text("Bank: 193")
    relay.cut()
    tab.play_unsent(VEGAS_3["moves"].split()[-3:])
    expect(tab.page.locator("[data-summary=score]")).to_have_text("208")
    tab.button("again").click()
    tab.tap_stock()
    tab.reload()
    expect(tab.stat("bank")).to_have_text("Bank: 156")
    expect(tab.page.locator("[data-results=draw3_passes3]")).to_contain_text("1 of 2")
    relay.mend()
    until(lambda: tab.player.get("stats/")["modes"]["draw3_passes3"]["vegas_bank"] == 156)
    tab.reload()
    tab.ready()
    expect(tab.stat("bank")).to_have_text("Bank: 156")

    tab.choose_game("Draw 1")
    tab.choose("New game")
    expect(tab.pile("stock")).to_have_attribute("data-pass", "1/1")
    tab.page.goto(f"{relay.url}/stats/")
    expect(tab.page.locator("[data-stats=figures]")).to_contain_text("Vegas bank156")


def test_a_linked_deal_runs_out_of_passes_and_restarts_with_them(open_tab):
    tab = open_tab(SMALL_WINDOW, path="/deal/5/?draw=3&passes=3")
    expect(tab.page.get_by_text("Deal 5, Draw 3 · 3 passes.")).to_be_visible()
    tab.play(["draw"] * 26)
    expect(tab.pile("stock")).to_have_attribute("data-pass", "3/3")
    tab.tap_stock()
    expect(tab.notice()).to_have_text("That was the last pass through the stock.")
    assert tab.assert_in_step()["moves"] == 26
    tab.button("new").click()
    tab.choose("Restart this deal")
    expect(tab.pile("stock")).to_have_attribute("data-pass", "1/3")
    tab.button("new-game").click()
    expect(tab.page.get_by_role("radio", name="3 passes")).to_be_checked()
    tab.assert_accessible()


def test_a_level_is_dealt_and_shared_and_scoring_alone_keeps_the_game(open_tab):
    tab = open_tab()
    other = open_tab(beside=tab)
    tab.choose_game("Easy")
    expect(tab.page.locator(".deal-kind")).to_have_text(
        "Draw 1 · Easy · This deal can be won", timeout=60_000
    )
    game = tab.assert_in_step()
    assert (game["kind"], game["level"]) == ("winnable", "easy")
    other.button("new-game").click()
    expect(other.page.get_by_role("radio", name="Easy")).to_be_checked()
    expect(tab.stat("score")).to_be_hidden()
    tab.choose_game("Standard")
    expect(tab.stat("score")).to_be_visible()
    assert tab.assert_in_step()["id"] == game["id"]


def test_the_panel_starts_from_the_table_and_new_game_keeps_to_the_players_mode(tab):
    def mode():
        game = tab.assert_in_step()
        return game["draw"], game["passes"]

    label = tab.page.locator(".deal-kind")
    tab.button("new-game").click()
    tab.page.get_by_role("radio", name="Draw 3").check()
    tab.page.get_by_role("radio", name="Vegas").check()
    tab.press("Enter")
    expect(label).to_contain_text("Draw 3 · 3 passes")
    assert mode() == (3, 3)
    for act, text in (
        (tab.button("new").click, "Draw 3 · 3 passes · Random"),
        (lambda: tab.choose_game("None"), "Draw 1 · Random"),
    ):
        tab.visit("/deal/5/?draw=1&passes=1")
        expect(label).to_contain_text("Draw 1 · 1 pass · Chosen")
        act()
        expect(label).to_contain_text(text)
    assert mode() == (1, None)
    tab.visit("/deal/5/?draw=3&passes=1")
    expect(label).to_contain_text("Draw 3 · 1 pass")
    tab.choose_game("Standard")
    expect(tab.stat("score")).to_be_visible()
    assert mode() == (3, 1)
    options = tab.player.get("me/")["options"]
    assert (options["draw"], options["passes"]) == (1, None)


def test_a_deal_that_cannot_be_had_is_said_first_and_unsaid_with_a_connection(open_tab, relay):
    tab = open_tab(on=relay, prepare=lambda page: page.route("**/reserve/", lambda r: r.abort()))
    tab.set_options(level="easy")
    tab.play(["draw"])
    relay.cut()
    tab.button("new").click()
    expect(tab.notice()).to_contain_text("no such deals left")
    expect(tab.page.locator("dialog[open]")).to_have_count(0)
    relay.mend()
    expect(tab.notice()).to_be_empty()
    assert tab.assert_in_step()["moves"] == 1
