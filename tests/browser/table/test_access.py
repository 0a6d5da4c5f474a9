from itertools import repeat

import pytest
from playwright.sync_api import expect

from games.players.options import OPTIONS
from tests.support.browser import DESKTOP, PHONE
from tests.support.tables import WIN_3, reference


@pytest.mark.parametrize(("theme", "device"), [("light", PHONE), ("dark", DESKTOP)])
def test_axe_finds_nothing_in_any_state_or_dialog(open_tab, theme, device):
    tab = open_tab(device, color_scheme=theme)
    tab.load(reference("positions", "unwinnable"))
    lost = tab.player.game["id"]
    for opener in (tab.button("options").click, tab.button("new").click, tab.reach_the_coach):
        opener()
        tab.assert_accessible()
        tab.press("Escape")
    tab.ask_the_coach()
    expect(tab.button("go-back")).to_be_visible()
    tab.assert_accessible()
    tab.button("pause").click()
    expect(tab.button("resume")).to_be_visible()
    tab.assert_accessible()

    tab.load(WIN_3, -1)
    tab.button("finish").click()
    expect(tab.button("again")).to_be_visible()
    tab.assert_accessible()
    tab.page.goto(f"{tab.server.url}/games/{lost}/")
    expect(tab.button("win")).to_be_visible()
    tab.assert_accessible()
    for path in ("nowhere/", "privacy/", "offline/", "embed/"):
        tab.page.goto(f"{tab.server.url}/{path}")
        expect(tab.page.locator("[data-status=loading]")).to_have_count(0)
        tab.assert_accessible()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_on_any_felt(open_tab, theme):
    tab = open_tab(PHONE)
    tab.page.evaluate("document.querySelector('.prose').remove()")  # the other test has the guide
    designs, felts = (OPTIONS[name].choices for name in ("design", "felt"))
    for design, felt in [*(("classic", each) for each in felts), *zip(designs, repeat("green"))]:
        options = {"design": design, "felt": felt, "theme": theme, "large_print": felt == "wine"}
        tab.set_look(**options)
        # axe cannot judge contrast over a gradient. Ours only darkens, so this is the worst case.
        tab.page.evaluate("document.querySelector('.table').style.backgroundImage = 'none'")
        tab.assert_accessible()


def color(tab, card):
    text = tab.card(card).locator(".face").evaluate("face => getComputedStyle(face).color")
    return tuple(map(int, text.removeprefix("rgb(").removesuffix(")").split(",")))


@pytest.mark.parametrize("forced", ["none", "active"])
def test_four_colors_keep_two_families_also_with_forced_colors(open_tab, forced):
    tab = open_tab(forced_colors=forced)
    tab.player.load(WIN_3)
    tab.set_options(four_color=True)
    colors = {suit: color(tab, f"K{suit}") for suit in "CDHS"}
    assert len(set(colors.values())) == 4
    assert [red > blue + 100 for red, _, blue in colors.values()] == [False, True, True, False]
