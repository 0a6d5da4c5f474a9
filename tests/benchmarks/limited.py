"""The solver under a limit: python -m tests.benchmarks.limited [COUNT [FILE]]

FILE has rows with "deck", "draw", "passes" and winning "moves", none of which may be called lost.
"""

import json
import math
import resource
import sys
import time
from collections import Counter
from pathlib import Path

from games.engine.deal import deal, numbered_deck
from games.engine.ruleset import LIMITED, Ruleset
from games.solver.exact.solve import solve
from tests.solver import oracle
from tests.support.tables import position_of

CAP_MS = 1000


def main(count="1000", file=None):
    solve(deal(numbered_deck(1), Ruleset(3, 3)), CAP_MS)  # compile
    for ruleset in LIMITED:
        began, verdicts = time.process_time(), Counter()
        for number in range(1, int(count) + 1):
            start, before = deal(numbered_deck(number), ruleset), time.process_time()
            verdict = solve(start, CAP_MS, shorten=False).verdict
            verdicts[verdict if time.process_time() - before <= CAP_MS / 1000 else "unknown"] += 1
        share = verdicts["winnable"] / int(count)
        margin = 1.96 * math.sqrt(share * (1 - share) / int(count))
        print(
            f"{ruleset.name}: {share:.1%} ± {margin:.1%} winnable, {verdicts['unknown']} unknown, "
            f"CPU {time.process_time() - began:.1f} s",
            flush=True,
        )
    checked = Counter()
    for seed in range(1, 2 * int(count)):
        position = oracle.limited(
            (oracle.crowded_position if seed % 2 else oracle.late_position)(seed), seed
        )
        if (expected := oracle.by_steps(position, 500)) is not None:
            checked[expected, str(solve(position, CAP_MS, shorten=False).verdict)] += 1
    print("oracle, ours:", dict(checked), flush=True)
    if file:
        rows = [json.loads(line) for line in Path(file).read_text().splitlines()]
        starts = [position_of(row, moves) for row in rows for moves in (0, 25, 60)]
        print(dict(Counter(str(solve(start, CAP_MS).verdict) for start in starts)))
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
