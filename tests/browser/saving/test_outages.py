from playwright.sync_api import expect

from games.api.common.limits import RATES
from tests.support.server import Server
from tests.support.tables import OPENING


def test_the_board_sits_out_a_crash_of_the_database(open_tab, site, postgres, tmp_path):
    with Server(tmp_path, **site) as server:
        tab = open_tab(on=server)
        tab.load(OPENING)
        notice = tab.page.locator("[data-notice=connection]")
        postgres.crash()
        try:
            tab.card("AC").click()
            tab.tap_stock()
            expect(notice).to_contain_text("saved on this device")
        finally:
            postgres.start()
        tab.assert_in_step()
        assert tab.player.line() == ["AC>f", "draw"]
        expect(notice).to_be_empty()
        tab.page.close()


def test_past_a_limit_the_game_goes_on_and_is_marked_unsaved(open_tab, tmp_path):
    with Server(tmp_path, SOLITAIRE_RATE_LIMITS="on", SOLITAIRE_SOLVER_WORKERS="0") as server:
        tab = open_tab(on=server)
        for _ in range(3):  # a window may end between the two kinds of deal
            replies = (
                tab.player.send("POST", "games/") for _ in range(3 * RATES["games"].a_player)
            )
            assert any(reply.status == 429 for reply in replies)
            tab.assert_in_step()
            with tab.page.expect_response("**/sync/") as answer:
                tab.button("new").click()
            if answer.value.status == 429:
                break
        tab.tap_stock()
        expect(tab.stat("moves")).to_have_text("1")
        expect(tab.page.locator(".save-mark")).to_have_text("Saved on this device only")
        tab.page.close()
