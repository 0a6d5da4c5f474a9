import pytest
from playwright.sync_api import expect

from tests.support.tables import OPENING, WIN_3

ROWS = (["stock", "waste", "fC", "fD", "fH", "fS"], [f"t{number}" for number in range(1, 8)])


@pytest.fixture
def tab(open_tab):
    tab = open_tab(reduced_motion="reduce")
    tab.load(OPENING)
    return tab


def where(tab):
    return tab.page.evaluate(
        "((e) => [e.closest('.pile')?.dataset.pile, e.dataset.card])(document.activeElement)"
    )


def walk_to(tab, pile, card=None):
    row = ROWS[pile in ROWS[1]]
    for _ in range(40):
        here, focused = where(tab)
        if here == pile and card in (None, focused):
            return
        if here not in row:
            tab.press("ArrowDown" if row is ROWS[1] else "ArrowUp")
        elif here != pile:
            tab.press("ArrowRight" if row.index(here) < row.index(pile) else "ArrowLeft")
        else:
            cards = tab.piles()[pile]
            tab.press("ArrowUp" if cards.index(card) < cards.index(focused) else "ArrowDown")
    raise AssertionError(f"arrows do not reach {card} in {pile}")


def test_a_whole_game_is_won_by_keyboard_alone(tab):
    tab.load(WIN_3, 0)
    tab.press("ArrowRight")
    for move in WIN_3["moves"].split():
        card, _, place = move.partition(">")
        if not place:
            tab.press("d")
            continue
        tab.ready()
        walk_to(tab, next(name for name, cards in tab.piles().items() if card in cards), card)
        if place == "f":
            tab.press("a")
        else:
            tab.press("Space")
            walk_to(tab, place)
            tab.press("Enter")
    assert tab.assert_in_step()["status"] == "won"
    log = tab.page.locator("[data-notice=log]")  # trophies are announced after the win
    expect(log).to_contain_text(f"with {len(WIN_3['moves'].split())} moves.")
    expect(tab.focused()).to_have_accessible_name("What next?")


def test_tab_stops_once_at_each_pile(tab):
    tab.play(["draw"])
    tab.page.locator(".menu > summary").focus()
    stops = []
    for _ in range(13):
        tab.press("Tab")
        stops.append(where(tab)[0])
    assert stops == ROWS[0] + ROWS[1]
    tab.press("Tab")
    expect(tab.page.locator("#typed")).to_be_focused()
    tab.press("Tab")
    expect(tab.button("new")).to_be_focused()


@pytest.mark.quick
def test_cards_are_named_play_is_announced_and_focus_stays(tab):
    tab.page.get_by_role("button", name="ace of clubs, column 3, 2 cards face down").focus()
    tab.press("Enter")
    expect(tab.heard()).to_contain_text("ace of clubs to its foundation. Turned up in column 3:")
    assert where(tab) == ["t3", tab.piles()["t3"][-1]]
    tab.press("d")
    expect(tab.heard()).to_have_text("Drawn: three of clubs.")
    expect(tab.page.get_by_role("button", name="stock, 23 cards")).to_be_visible()
    tab.press("ArrowRight", "ArrowRight", "Enter")
    expect(tab.heard()).to_have_text("That card has nowhere to go.")
    tab.card("6H").focus()
    tab.press("Space")
    expect(tab.heard()).to_contain_text("It can go to: column 1 or column 6.")
    tab.press("Escape")
    expect(tab.heard()).to_have_text("Put back.")
    expect(tab.card("6H")).to_be_focused()


def test_a_click_without_a_press_plays_as_screen_readers_send_it(tab):
    tab.card("AC").dispatch_event("click")
    assert tab.assert_in_step()["moves"] == 1


def test_undo_redo_hint_and_pause_keys(tab):
    tab.press("ArrowRight", "d", "d", "d")
    keys = ("u", "Control+z", "Meta+z", "Control+y", "Control+Shift+Z")
    for key, moves in zip(keys, (2, 1, 0, 1, 2), strict=True):
        tab.press(key)
        assert tab.assert_in_step()["moves"] == moves
    tab.press("h")
    expect(tab.page.locator(".hinted").first).to_be_visible()
    tab.press("p")
    expect(tab.button("resume")).to_be_focused()
    tab.press("d", "Enter")
    assert tab.assert_in_step()["moves"] == 2
    expect(tab.page.get_by_role("button", name="stock, 22 cards")).to_be_focused()


def test_letters_work_on_other_layouts_and_can_be_turned_off(tab):
    def press(key, code):
        tab.page.dispatch_event("body", "keydown", {"key": key, "code": code})
        return tab.assert_in_step()["moves"]

    assert press("\N{CYRILLIC SMALL LETTER VE}", "KeyD") == 1
    assert press("d", "KeyH") == 2, "Dvorak goes by the letter"
    assert press("e", "KeyD") == 2
    tab.set_options(letter_keys=False)
    assert press("d", "KeyD") == 2


def test_no_shortcut_fires_in_a_field(tab):
    tab.play(["draw"])
    field = tab.page.locator("[data-deal=form] textarea")
    field.press_sequentially("Deal 42 put fah")
    expect(field).to_have_value("Deal 42 put fah")
    field.press("Control+z")
    tab.page.locator("[data-embed] [name=draw]").press("d")
    game = tab.assert_in_step()
    assert (game["moves"], game["status"], tab.saved()["games"][-1].get("hints", 0)) == (
        1,
        "playing",
        0,
    )


def test_typed_moves_are_played_and_typed_questions_answered(tab):
    tab.press("t")
    expect(tab.page.locator("#typed")).to_be_focused()
    for line, reply in {
        "undo": "There is no move to undo.",
        "6h 9d": "A card goes on one that is one rank higher.",
        "<b>x</b>": "“<b>x</b>” is no move or question. Try “7h 8s”, “table” or “help”.",
        "column 2": "Column 2: 1 card face down, then six of hearts.",
    }.items():
        tab.type(line)
        expect(tab.notice()).to_have_text(reply)
    tab.assert_accessible()
    for count, line in enumerate(["6H 7c", "ace of clubs", "4 up", "draw", "waste up"], 1):
        tab.type(line)
        expect(tab.stat("moves")).to_have_text(str(count))
    tab.assert_in_step()
    assert tab.player.line() == ["6H>t6", "AC>f", "2C>f", "draw", "3C>f"]
    tab.type("hint")
    tab.button("coach").click()
    tab.choose("Not now")
    tab.type("pause")
    expect(tab.heard()).to_contain_text("Paused")
    tab.type("table")
    expect(tab.notice()).to_have_text("The game is paused.")
    tab.type("new")
    tab.choose("Keep playing")
    expect(tab.page.locator("#typed")).to_be_focused()
