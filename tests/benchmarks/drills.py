"""The course on fresh samples: python -m tests.benchmarks.drills [SAMPLES [EVERY]]

Each try is played out by Hint's choices, on deals of the face-down cards that making never saw.
"""

import statistics
import sys
from functools import partial
from multiprocessing import Pool

from games.engine import rules
from games.solver.exact.layout import lay_out_blindly
from games.solver.training.fitting import hints_game
from lessons import storage
from tests.support.tables import shuffle_hidden


def lead(samples, row):
    """Of the best try over the best wrong one: as measured, and as the drill says."""
    position, drill = storage.read(row)
    deals = [shuffle_hidden(position, seed) for seed in range(samples)]

    def share_won(tried):
        return statistics.mean(
            hints_game(*lay_out_blindly(rules.replay(each, tried.moves)))[1] for each in deals
        )

    best, wrong = drill.tries[0], [each for each in drill.tries if each.cause]
    return share_won(best) - max(map(share_won, wrong)), best.chance - wrong[0].chance


def main(samples=200, every=1):
    with Pool() as workers:
        for theme, rows in storage.stored().items():
            measured, said = zip(
                *workers.map(partial(lead, samples), rows[1::every], 1), strict=True
            )
            print(
                f"{theme:12} {sum(each >= 0.1 for each in measured)} of {len(measured)} lead by 10 "
                f"points; least {min(measured):.2f}, mean {statistics.mean(measured):.2f}, "
                f"where the drills say {statistics.mean(said):.2f}",
                flush=True,
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
