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

    tab.page.locator("[data-draw='1']").click()
    tab.choose("New deal")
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
    expect(tab.page.get_by_role("radio", name="Unlimited")).to_be_checked()
    tab.assert_accessible()


def test_a_level_is_dealt_and_shared_and_scoring_alone_keeps_the_game(open_tab):
    tab = open_tab()
    other = open_tab(beside=tab)
    tab.choose_game("Easy")
    expect(tab.page.locator(".deal-kind")).to_have_text(
        "Easy · This deal can be won", timeout=60_000
    )
    game = tab.assert_in_step()
    assert (game["kind"], game["level"]) == ("winnable", "easy")
    expect(other.button("new-game")).to_contain_text("Easy")
    expect(tab.stat("score")).to_be_hidden()
    tab.choose_game("Standard")
    expect(tab.stat("score")).to_be_visible()
    assert tab.assert_in_step()["id"] == game["id"]
