"""How many of the first deals can be won: python -m tests.benchmarks.winnable_share [COUNT]"""

import math
import sys
from collections import Counter

from games.engine.deal import deal, numbered_deck
from games.engine.ruleset import Ruleset
from games.solver.exact.solve import solve


def main(count=5000):
    for draw in (1, 3):
        starts = (deal(numbered_deck(number), Ruleset(draw)) for number in range(1, count + 1))
        verdicts = Counter(solve(start, 5000, shorten=False).verdict for start in starts)
        share = verdicts["winnable"] / count
        margin = 1.96 * math.sqrt(share * (1 - share) / count)
        print(f"Draw {draw}: {share:.2%} ± {margin:.2%} winnable, {verdicts['unknown']} unknown")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
