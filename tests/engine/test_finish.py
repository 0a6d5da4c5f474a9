import pytest

from games.engine import notation, rules, score
from games.engine.best_finish import best_finish
from games.engine.finish import can_finish, finishing_line
from games.engine.moves import RECYCLE
from tests.support.tables import WIN_1, WINS, position_of, rows


@pytest.mark.parametrize("row", rows("endgames"))
def test_draw_three_finishes_only_when_it_can(row):
    position = position_of(row)
    assert can_finish(position, 1000) == row["can_finish"]
    assert (finishing_line(position) is not None) == row["can_finish"]


@pytest.mark.parametrize("row", WINS)
def test_along_a_won_game_finish_is_offered_once_all_is_face_up(row):
    for count in range(len(row["moves"].split())):
        position = position_of(row, count)
        assert can_finish(position, 1000) == (position.hidden_count == 0)
        if not position.hidden_count:
            assert rules.replay(position, finishing_line(position)).won


def test_finish_respects_the_moves_that_a_game_has_left():
    position = position_of(WIN_1, -3)
    assert can_finish(position, 3)
    assert not can_finish(position, 2)


def measures(position, line):
    """Turns of the waste, moves and points lost, so that less is better in each."""
    points = recycles = 0
    for move in line:
        position, played = rules.play(position, move)
        points += score.points(played, 10_000, position.ruleset.draw, recycles)
        recycles += move == RECYCLE
    assert position.won
    return recycles, len(line), -points


def simple_line(position, uses_columns):
    """Up if anything can go, else perhaps the waste's card to a column, else a draw."""
    line = []
    while not position.won and len(line) < 700:
        legal = rules.legal_moves(position)
        taps = [
            *(move for move in legal if move.place == "f"),
            *(move for move in legal if uses_columns and move.card in position.waste),
            *(move for move in legal if not move.card),
        ]
        if not taps:
            break
        position, line = rules.play(position, taps[0])[0], [*line, taps[0]]
    return line if position.won else None


def test_finish_is_no_worse_than_a_line_played_by_hand():
    (row,) = rows("finish")
    position = position_of(row)
    own = measures(position, best_finish(position))
    by_hand = measures(position, notation.parse_moves(row["by_hand"]))
    assert by_hand == (1, 70, -355)
    assert all(ours <= theirs for ours, theirs in zip(own, by_hand, strict=True))


def test_no_simple_player_beats_finish():
    positions = [position_of(row) for row in rows("endgames") if row["can_finish"]]
    for row in WINS:
        along = (position_of(row, count) for count in range(len(row["moves"].split())))
        positions += [position for position in along if not position.hidden_count][::10]
    compared = 0
    for position in positions:
        recycles, moves, lost = measures(position, best_finish(position))
        for line in filter(None, (simple_line(position, uses) for uses in (False, True))):
            theirs = measures(position, line)
            compared += 1
            assert recycles <= theirs[0]
            assert moves <= theirs[1]
            # Points for a way through a column cost a move each.
            assert lost <= theirs[2] or moves < theirs[1]
    assert compared > 20
