import random

import pytest

from games.engine import notation, rules, score
from games.engine.deal import deal, numbered_deck
from games.engine.moves import RECYCLE
from games.engine.ruleset import RULESETS
from tests.support.tables import table


@pytest.mark.parametrize(
    ("position", "move", "recycles", "points"),
    [
        (table("7S", waste="6H"), "6H>t1", 0, 5),
        (table("7S", waste="AH"), "AH>f", 0, 10),
        (table("KD: AH"), "AH>f", 0, 15),
        (table("7S", "KD: 6H"), "6H>t1", 0, 5),
        (table("7S", "6H"), "6H>t1", 0, 0),
        (table("2S", up=(0, 0, 1, 0)), "AH>t1", 0, -15),
        (table("7S", stock="6H"), "draw", 0, 0),
        (table("7S", waste="6H"), "recycle", 0, -100),
        (table("7S", waste="6H", draw=3), "recycle", 2, 0),
        (table("7S", waste="6H", draw=3), "recycle", 3, -20),
    ],
)
def test_what_a_move_is_worth(position, move, recycles, points):
    _, played = rules.play(position, *notation.parse_moves(move))
    assert score.points(played, 500, position.ruleset.draw, recycles) == points
    assert score.points(played, 10, position.ruleset.draw, recycles) == max(points, -10)


def test_the_bonus_starts_at_30_seconds():
    assert [score.bonus(ms) for ms in (0, 29_999, 30_000, 200_900)] == [0, 0, 23_333, 3_500]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_coming_back_to_a_position_never_raises_the_score(ruleset):
    returns = 0
    for seed in range(1, 20):
        chance, position = random.Random(seed), deal(numbered_deck(seed), ruleset)
        standard, recycles, seen = 10_000, 0, {}  # out of reach of the floor
        for _ in range(300):
            returns += position in seen
            assert standard <= seen.get(position, standard)
            seen[position] = standard
            if legal := rules.legal_moves(position):
                position, played = rules.play(position, chance.choice(legal))
                standard += score.points(played, standard, position.ruleset.draw, recycles)
                recycles += played.move == RECYCLE
    assert returns > 100
