import pytest
from playwright.sync_api import expect

from tests.support.tables import WIN_1, WIN_3


def block_socket(page):
    page.route_web_socket("**/ws/**", lambda socket: socket.close())


def test_everything_is_there_after_the_browser_closes_and_the_server_dies(open_tab, own_server):
    tab = open_tab(on=own_server)
    tab.player.load(WIN_1)
    tab.load(WIN_3, 0)
    line = WIN_3["moves"].split()
    tab.play(line[:30])
    expect(tab.stat("time")).not_to_have_text("0:00")
    tab.button("undo").click()
    before, cookies = tab.assert_in_step(), tab.page.context.storage_state()
    stored = tab.player.get("games/current/record/")["elapsed_ms"]
    tab.page.context.close()
    own_server.kill()
    own_server.start()

    tab = open_tab(on=own_server, storage_state=cookies)
    after = tab.assert_in_step()
    assert (after["id"], after["board"]) == (before["id"], before["board"])
    assert after["clock"]["elapsed_ms"] >= stored >= 1000
    expect(tab.stat("time")).not_to_have_text("0:00")
    expect(tab.page.locator("[data-results=draw1]")).to_contain_text("1 of 1")
    for action in ("undo", "redo", "redo"):
        tab.button(action).click()
    tab.assert_in_step()
    assert tab.player.line() == line[:30]


def test_moves_made_while_the_server_is_down_arrive_when_it_is_back(open_tab, own_server):
    tab = open_tab(on=own_server)
    own_server.kill()
    for _ in range(3):
        tab.tap_stock()
    notice = tab.notice("connection")
    expect(notice).to_contain_text("saved on this device")
    own_server.start()
    assert tab.assert_in_step()["moves"] == 3
    expect(notice).to_be_empty()


@pytest.mark.quick
def test_two_tabs_and_a_script_stay_in_step(open_tab):
    one = open_tab()
    two = open_tab(beside=one)
    one.player.load(WIN_3, 0)
    line = WIN_3["moves"].split()
    for turn, move in enumerate(line[:9]):
        one.assert_in_step()
        two.assert_in_step()
        (one.play, two.play, one.player.play)[turn % 3]([move])
    assert one.assert_in_step()["moves"] == two.assert_in_step()["moves"] == 9


def test_play_goes_on_with_the_socket_blocked(open_tab):
    tab = open_tab(prepare=block_socket)
    tab.load(WIN_3, 0)
    tab.play(WIN_3["moves"].split()[:20])
    assert tab.assert_in_step()["moves"] == 20

    tab.player.do("undo")
    tab.tap_stock()
    assert tab.assert_in_step()["moves"] == 21, "the longer line stands"
    tab.player.start()
    tab.page.evaluate("dispatchEvent(new Event('online'))")
    expect(tab.stat("moves")).to_have_text("0")


def test_a_hidden_tab_stops_the_clock(tab):
    tab.play(["draw"])
    with tab.page.expect_response("**/sync/"):
        tab.page.evaluate(
            """() => {
              Object.defineProperty(document, "visibilityState", { value: "hidden" });
              document.dispatchEvent(new Event("visibilitychange"));
            }"""
        )
    assert not tab.player.current()["clock"]["running"]


@pytest.mark.quick
def test_play_is_saved_beside_cookies_older_than_ours(open_tab, server):
    def set_older_cookie(page):
        page.context.add_cookies([{"name": "_analytics", "value": "1", "url": server.url}])

    tab = open_tab(prepare=set_older_cookie)
    assert tab.page.evaluate("document.cookie").startswith("_analytics=1; ")
    tab.play(["draw"])
    assert tab.player.current()["moves"] == 1
