import random

import pytest

from games.engine import hint as plain
from games.engine import rules
from games.engine.deal import deal, numbered_deck
from games.engine.ruleset import LIMITED, Ruleset
from games.solver.exact.solve import solve
from games.solver.odds.grading import grade
from games.solver.odds.hints import hint
from games.solver.slices import finish
from tests.benchmarks.levels import simple_player_wins
from tests.support.tables import face_down


def shuffle_unseen(position, seed):
    cards = face_down(position)
    random.Random(seed).shuffle(cards)
    columns = tuple(
        each._replace(hidden=tuple(cards.pop() for _ in each.hidden)) for each in position.columns
    )
    return position._replace(columns=columns, stock=tuple(cards))


@pytest.mark.parametrize("adviser", [hint, plain.hint])
@pytest.mark.parametrize("ruleset", LIMITED)
def test_hints_do_not_know_the_cards_that_are_yet_to_be_drawn(ruleset, adviser):
    position, turn = deal(numbered_deck(7), ruleset), 0
    while position.stock:
        advice, turn = adviser(position), turn + 1
        assert adviser(shuffle_unseen(position, turn)) == advice
        position, _ = rules.play(position, advice.move)
    assert turn >= 8


def test_a_player_who_takes_no_part_in_grading_wins_easy_deals_and_loses_the_hardest():
    wins = {"easy": [], None: []}
    for number in range(1, 81):
        start = deal(numbered_deck(number), Ruleset(1))
        if solve(start, 60_000, shorten=False).moves:
            wins.get(finish(grade(start, quickly=True)), []).append(simple_player_wins(start))
    assert sum(wins["easy"]) > len(wins["easy"]) / 2
    assert sum(wins[None]) < len(wins[None]) / 10
