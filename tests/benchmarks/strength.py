"""Fits a scale of games/stats/strength.py: python -m tests.benchmarks.strength DRAW [PASSES]

A mode's scale is the line through two players: Hint, which gives nothing away, and one who plays
the first thing in sight. With no limit, their wins are counted on many more deals than are
analyzed. Under a limit, Hint's share is taken to be the mean chance at the deal.
"""

import sys
from functools import partial
from multiprocessing import Pool
from statistics import mean

from games.engine import rules
from games.engine.deal import deal, numbered_deck
from games.engine.ruleset import Ruleset
from games.solver.exact.layout import lay_out_blindly
from games.solver.odds.analysis import Course
from games.solver.preparing import prepare
from games.solver.training.fitting import FIRST_DEAL, hints_game
from tests.support.analyses import casual_game

FIRST_COUNTED_DEAL = 500_000_001


def played(ruleset, number):
    dealt, moves = casual_game(number, *ruleset)
    course = Course(dealt)
    for move in moves:
        course.play(move, is_own=True)
    return course.position.won, course.lost + (0 if course.position.won else course.chances[-1])


def chance_at_the_deal(ruleset, number):
    return Course(deal(numbered_deck(number), ruleset)).chances[0]


def who_wins(ruleset, number):
    """Hint, and the casual player."""
    dealt, moves = casual_game(number, *ruleset)
    return hints_game(*lay_out_blindly(dealt))[1], rules.replay(dealt, moves).won


def main(draw, passes=None):
    ruleset = Ruleset(draw, passes)
    prepare()
    with Pool() as workers:

        def over(count, work):
            first = FIRST_DEAL if passes else FIRST_COUNTED_DEAL
            return workers.map(partial(work, ruleset), range(first, first + count), 2)

        won, lost = map(mean, zip(*over(200 if passes else 1000, played), strict=True))
        if passes:
            best = mean(over(1000, chance_at_the_deal))
        else:
            best, won = map(mean, zip(*over(3000, who_wins), strict=True))
    print(f"{ruleset.name}: {best=:.3f}, slope {(best - won) / lost:.2f}, {won=:.3f}, {lost=:.3f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
