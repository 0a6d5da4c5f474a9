import pytest
from hypothesis import given

from games.engine import rules
from games.engine.deal import deal, numbered_deck
from games.engine.hint import hint
from games.engine.ruleset import Ruleset
from tests.support.tables import position_of, rows, shuffle_hidden, table

from .test_rules import positions


def can_progress(start):
    """The definition of "no moves left", by trying every sequence of legal moves."""
    seen, queue = {start}, [start]
    for position in queue:
        for move in rules.legal_moves(position):
            after, _ = rules.play(position, move)
            if after.hidden_count < start.hidden_count or len(after.talon) < len(start.talon):
                return True
            if after.cards_up > start.cards_up:
                return True
            if (after := after._replace(columns=tuple(sorted(after.columns)))) not in seen:
                seen.add(after)
                queue.append(after)
    return False


def follow(position, adviser=hint):
    seen = set()
    while move := adviser(position).move:
        assert position not in seen, "hints go in a circle"
        seen.add(position)
        position, _ = rules.play(position, move)
    return position


@pytest.mark.parametrize("row", rows("dead-ends"))
def test_no_moves_left_is_the_truth_at_reference_dead_ends(row):
    assert (hint(position_of(row)).move is None) == row["stuck"]


@pytest.mark.parametrize("draw", [1, 3])
@pytest.mark.parametrize("number", range(1, 13))
def test_following_hints_ends_in_a_win_or_a_true_dead_end(number, draw):
    end = follow(deal(numbered_deck(number), Ruleset(draw)))
    assert end.won or not can_progress(end)


@given(positions)
def test_hints_do_not_peek(position):
    assert hint(position) == hint(shuffle_hidden(position, 1))


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        (table("7S", "9D: 6H"), "6H>t1", "turns_card"),
        (table("AS", "9D: 6H"), "AS>f", "safe_foundation"),
        (table("7S", stock="6H 9C"), "draw", "draw"),
        (table("7S", waste="9C 9D 6H 9S", draw=3), "recycle", "recycle"),
        (table("7S", waste="6H"), "6H>t1", "plays_waste"),
        (table("7S", "9D: 5C", waste="6H"), "6H>t1", "opens_move"),
        (table("9D: 5H 4S", "9C: 5D", up=(0, 0, 4, 0)), "4S>t2", "frees_card"),
        (table("7S", "9D: 5C", up=(0, 0, 6, 0)), "6H>t1", "takes_back"),
        (
            table("7S", "6H", "2C: 9C", "2D: 9S", "2H: 3C", "2S: 3S", "4C: KC"),
            "6H>t1",
            "empties_column",
        ),
        (table("7S", stock="9C 6H 9D", draw=3), "None", "stuck"),
    ],
)
def test_a_hint_says_why(position, move, reason):
    given_hint = hint(position)
    assert (str(given_hint.move), given_hint.reason) == (move, reason)
