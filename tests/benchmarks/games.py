"""Whole games, judged: python -m tests.benchmarks.games DRAW FOLLOWS GAMES [PASSES]

After each card move a player takes Hint's next one with the chance FOLLOWS, and otherwise plays the
first thing in sight. Every sentence of every review is checked, and with FOLLOWS 1 every hint too.
Strength is worked out for many sets of 40 of the games, and held against the share that was won.
"""

import os
import random
import statistics
import sys
import time
from collections import Counter
from functools import partial
from multiprocessing import Pool

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
django.setup()

from games.engine import rules  # noqa: E402
from games.engine.deal import deal, numbered_deck  # noqa: E402
from games.engine.ruleset import Ruleset  # noqa: E402
from games.solver.preparing import prepare  # noqa: E402
from games.stats import strength  # noqa: E402
from tests.support.analyses import analysis_of, casual_game  # noqa: E402
from tests.support.judged_games import check_review, hinted_moves  # noqa: E402

SETS, GAMES_A_SET = 2000, 40


def judged(ruleset, follows, number):
    forms, idle_cards = Counter(), []
    if follows == 1:
        dealt = deal(numbered_deck(number), ruleset)
        moves = hinted_moves(dealt, forms, idle_cards)
    else:
        dealt, moves = casual_game(number, *ruleset, follows)
    began = time.process_time()
    analysis = analysis_of(dealt, moves)
    seconds = time.process_time() - began
    causes = [(m["cause"], m["certain"]) for m in check_review(dealt, moves, analysis, forms)]
    won = rules.replay(dealt, moves).won
    return (
        won,
        round(1000 * (analysis.chance_lost or 0)),
        seconds,
        causes,
        forms.total(),
        len(idle_cards),
    )


def report(ruleset, rows):
    won, lost, seconds, causes, sentences, idle = zip(*rows, strict=True)
    truth, found = statistics.mean(won), [each for some in causes for each in some]
    print(f"{ruleset.name}: {truth:.1%} of {len(rows)} won; {sum(sentences)} sentences are true")
    print(f"{sum(idle)} cards came down and carried nothing")
    print(f"{len(found)} mistakes, {sum(sure for _, sure in found)} with a certain cause:")
    print(dict(Counter(cause for cause, _ in found).most_common()))
    print(f"mean CPU for an analysis {statistics.mean(seconds):.3f} s")
    chance = random.Random(1)
    sets = [strength.of_games(ruleset, chance.choices(lost, k=GAMES_A_SET)) for _ in range(SETS)]
    errors = [abs(each.value - truth) for each in sets]
    covered = statistics.mean(abs(each.value - truth) <= each.margin for each in sets)
    print(
        f"strength over all {strength.of_games(ruleset, lost).value:.1%}; after {GAMES_A_SET} "
        f"games off by {statistics.mean(errors):.1%}, with a margin of "
        f"{statistics.mean(each.margin for each in sets):.1%} that covers {covered:.0%}"
    )


def main(draw, follows, games, passes=None):
    ruleset = Ruleset(int(draw), passes and int(passes))
    prepare()
    with Pool() as workers:
        play = partial(judged, ruleset, float(follows))
        report(ruleset, workers.map(play, range(1, int(games) + 1), 5))


if __name__ == "__main__":
    main(*sys.argv[1:])
