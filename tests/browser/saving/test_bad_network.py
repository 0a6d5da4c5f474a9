from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE

HERE = Path(__file__).parent


def on_a_bad_network(page):
    for script in ("bad_network.js", "monkey.js"):
        page.add_init_script(path=HERE / script)


@pytest.mark.moving
@pytest.mark.parametrize(("draw", "tap"), [(1, "best"), (3, "select")])
def test_random_inputs_leave_the_board_equal_to_the_servers(open_tab, draw, tap):
    tab = open_tab(PHONE, prepare=on_a_bad_network)
    tab.set_options(tap=tap)
    played = 0
    for seed in range(1, 4):
        if seed % 3 == 1:
            tab.load({"deal": seed, "draw": draw})
        tab.page.evaluate("(seed) => monkey(seed, 100)", seed * 1000 + draw)
        tab.rest()
        tab.assert_in_step()
        astray = tab.page.evaluate(
            """() => [...document.querySelectorAll(".slot")].filter((slot) => {
              const [rest, seen] = [slot, slot.querySelector(".card")].map((e) => e.getBoundingClientRect());
              const face = slot.querySelector(".face").dataset.face;
              return Math.hypot(rest.x - seen.x, rest.y - seen.y) > 1 || face !== slot.dataset.card;
            }).map((slot) => slot.outerHTML)"""  # noqa: E501
        )
        assert astray == []
        played += sum(">" in move for move in tab.player.line())
    assert played > 4


def test_a_lost_cookie_is_explained_and_nothing_goes_to_the_new_player(tab):
    tab.page.context.clear_cookies()
    tab.tap_stock()
    expect(tab.notice()).to_contain_text("lost the cookie")
    expect(tab.stat("moves")).to_have_text("0")
    tab.ready()
    assert tab.page.request.get(f"{tab.server.url}/api/v1/games/").json()["results"] == []


def test_the_page_finds_the_moves_that_release_1_0_0_left_in_storage(tab):
    game, draw = tab.player.current(), {"command": "move"}
    tab.page.goto(f"{tab.server.url}/healthz")
    unsent = {"id": game["id"], "version": 0, "sent": None, "queued": [draw, draw]}
    tab.page.evaluate(
        "(value) => (localStorage['solitaire-unsent'] = JSON.stringify(value))", unsent
    )
    tab.page.goto(tab.server.url)
    tab.page.wait_for_function("() => !localStorage['solitaire-unsent']")
    assert tab.assert_in_step()["moves"] == 2
