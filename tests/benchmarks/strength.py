"""Fits the scales of games/stats/strength.py: python -m tests.benchmarks.strength

A mode's scale is the line through two players: Hint, and one who plays the first thing in sight.
Hint gives nothing away, and wins about as often as the mean chance at the deal says. In Draw 1 that
chance is two points too high, so there both players' wins are counted, on many more deals.
"""

from functools import partial
from multiprocessing import Pool
from statistics import mean

from games.engine import rules
from games.engine.deal import deal, numbered_deck
from games.engine.ruleset import RULESETS, Ruleset
from games.solver.exact.layout import lay_out_blindly
from games.solver.odds.analysis import Course
from games.solver.preparing import prepare
from games.solver.training.fitting import FIRST_DEAL, hints_game
from tests.support.analyses import casual_game

COUNTED_DEALS = range(500_000_001, 500_003_001)


def played(ruleset, number):
    dealt, moves = casual_game(number, *ruleset)
    course = Course(dealt)
    for move in moves:
        course.play(move, is_own=True)
    return course.position.won, course.lost + (0 if course.position.won else course.chances[-1])


def chance_at_the_deal(ruleset, number):
    return Course(deal(numbered_deck(number), ruleset)).chances[0]


def who_wins(number):
    """Hint, and the casual player."""
    dealt, moves = casual_game(number, 1)
    return hints_game(*lay_out_blindly(dealt))[1], rules.replay(dealt, moves).won


def main():
    prepare()
    with Pool() as workers:

        def over(count, work, *arguments):
            return workers.map(partial(work, *arguments), range(FIRST_DEAL, FIRST_DEAL + count), 2)

        for ruleset in RULESETS:
            games = over(200 if ruleset.passes else 700, played, ruleset)
            won, lost = map(mean, zip(*games, strict=True))
            best = mean(over(1000, chance_at_the_deal, ruleset))
            if ruleset == Ruleset(1):
                best, won = map(mean, zip(*workers.map(who_wins, COUNTED_DEALS), strict=True))
            print(f"{ruleset.name}: {best=:.3f}, slope {(best - won) / lost:.2f}, {won=:.3f}")


if __name__ == "__main__":
    main()
