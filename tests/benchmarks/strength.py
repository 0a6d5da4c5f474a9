"""Fits the scales of games/stats/strength.py: python -m tests.benchmarks.strength

A mode's scale is the line through two players: Hint, and one who plays the first thing in sight.
Hint's share of wins is taken as the mean chance at the deal, which is fitted to its games.
"""

from functools import partial
from multiprocessing import Pool
from statistics import mean

from games.engine.deal import deal, numbered_deck
from games.engine.ruleset import RULESETS
from games.solver.odds.analysis import Course
from games.solver.preparing import prepare
from games.solver.training.fitting import FIRST_DEAL
from tests.support.analyses import casual_game


def played(ruleset, follows, number):
    dealt, moves = casual_game(number, *ruleset, follows)
    course = Course(dealt)
    for move in moves:
        course.play(move, is_own=True)
    return course.position.won, course.lost + (0 if course.position.won else course.chances[-1])


def chance_at_the_deal(ruleset, number):
    return Course(deal(numbered_deck(number), ruleset)).chances[0]


def main():
    prepare()
    with Pool() as workers:

        def over(count, work, *arguments):
            return workers.map(partial(work, *arguments), range(FIRST_DEAL, FIRST_DEAL + count), 2)

        for ruleset in RULESETS:
            casual, hinted = (200, 20) if ruleset.passes else (700, 80)
            won, lost = map(mean, zip(*over(casual, played, ruleset, 0), strict=True))
            hints_lost = mean(each[1] for each in over(hinted, played, ruleset, 1))
            hints_won = mean(over(1000, chance_at_the_deal, ruleset))
            slope = (hints_won - won) / (lost - hints_lost)
            best = hints_won + slope * hints_lost
            print(f"{ruleset.name}: best {best:.3f}, slope {slope:.2f}, from", end=" ")
            print(f"{won=:.3f} {lost=:.3f} {hints_won=:.3f} {hints_lost=:.3f}", flush=True)


if __name__ == "__main__":
    main()
