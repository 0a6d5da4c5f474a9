"""A game by ear, under the real Orca."""

from games.api.reviews.sentences import card_name
from tests.support.browser import Tab, chromium_path
from tests.support.orca import PROGRAMS, Orca
from tests.support.tables import WIN_1, position_of

LINE = WIN_1["moves"].split()
# The move that turns the last face-down card, and a few before it.
END = next(count for count in range(len(LINE)) if not position_of(WIN_1, count).hidden_count)
START = END - 3


def typed(move):
    return {"recycle": "draw"}.get(move, move.replace(">f", " up").replace(">t", " ").lower())


def test_a_game_is_heard_and_won_with_no_change_of_mode(browser, server, needs, tmp_path):
    needs(*PROGRAMS)
    settings = {"headless": False, "args": ["--disable-gpu", "--force-renderer-accessibility"]}
    with (
        Orca(tmp_path) as orca,
        browser.browser_type.launch(
            executable_path=chromium_path(), env=orca.environment, **settings
        ) as own,
    ):
        context = own.new_context(
            no_viewport=True, reduced_motion="reduce", service_workers="block"
        )
        tab = Tab(context, server)
        tab.player.load(WIN_1, START)
        tab.assert_in_step()
        orca.hear("New deal")
        orca.press("ctrl+l", "Return")  # opens the page as a person does
        orca.hear("Play by typing link")
        tab.ready()
        orca.press("Tab")
        orca.hear("Play by typing link")
        orca.press("Return")
        orca.hear("Move or question entry Try “7h 8s”, “table” or “help”.")

        position = position_of(WIN_1, START)
        orca.type("table")
        heard = orca.hear("Stock:")
        ends = [column.cards[-1] for column in position.columns if column.cards]
        assert [heard.count(card_name(card)) for card in ends] == [1] * len(ends)
        for _ in range(2):
            orca.type("moves")
            orca.hear("Possible:")
        orca.type("hint")
        heard = orca.hear(tab.player.do("hint")["short"])
        assert heard.startswith(("Suggested:", "Draw"))

        for move in LINE[START:END]:
            orca.type(typed(move))
            card = move.partition(">")[0] if ">" in move else None
            heard = orca.hear(f"{card_name(card)} to" if card else "Drawn:")
        assert "Turned up in column" in heard
        assert heard.endswith("Every column is face up. Finish can play the rest.")

        orca.press("Escape")
        assert "Card table" in orca.hear("stock, ")
        orca.press("Down")
        top = position_of(WIN_1, END).columns[0].cards[-1]
        assert orca.hear(card_name(top)).count("column 1") == 1
        for stop in [*(f"column {number}" for number in range(2, 8)), "Finish push button"]:
            orca.press("Tab")
            assert orca.hear(stop).count(stop) == 1
        orca.press("Return")
        heard = orca.hear("You won in")
        game = tab.assert_in_step()
        assert f"with {game['moves']} moves." in heard
        orca.press("Tab")
        assert (heard + orca.hear("push button")).count("You won") == 1
        assert game["status"] == "won"
        assert tab.player.line()[:END] == LINE[:END]
        assert tab.errors == []
