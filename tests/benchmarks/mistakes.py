"""Two weak players' games, analyzed: python -m tests.benchmarks.mistakes DRAW [GAMES [SAMPLES]]

Each flagged move, and the better way, are then played out by Hint's choices on fresh samples.
"""

import resource
import statistics
import sys
import time
from collections import Counter
from itertools import pairwise

from games.engine import rules
from games.engine.deal import deal, numbered_deck
from games.engine.ruleset import Ruleset
from games.solver.exact.layout import lay_out_blindly
from games.solver.odds.advice import advise
from games.solver.odds.analysis import analyze, warm_up
from games.solver.training.fitting import hints_game
from tests.support.analyses import analysis_of, careless_game, casual_game, mistakes_of
from tests.support.tables import shuffle_hidden

FIRST_DEAL = 5001


def gain(position, move, better, samples):
    """How many more of the samples the better way wins."""
    total = 0
    for seed in range(samples):
        sample = shuffle_hidden(position, seed)
        for sign, moves in ((1, better), (-1, [move])):
            total += sign * hints_game(*lay_out_blindly(rules.replay(sample, moves)))[1]
    return total


def longest_game():
    dealt, moves = careless_game(FIRST_DEAL, 3)
    position, moves = rules.replay(dealt, moves[:30]), moves[:30]
    while len(moves) < 10_000:
        moves.append(rules.stock_move(position))
        position, _ = rules.play(position, moves[-1])
    marks = [time.process_time(), *(time.process_time() for _ in analyze(dealt, moves))]
    pause = max(after - before for before, after in pairwise(marks))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"10,000 moves: {marks[-1] - marks[0]:.1f} s, longest piece {pause:.3f} s, {peak} MB")


def main(draw, games=100, samples=40):
    warm_up(deal(numbered_deck(1), Ruleset(3)))
    advise(deal(numbered_deck(1), Ruleset(3)))
    times, flagged, reasons = [], [], Counter()
    for number in range(FIRST_DEAL, FIRST_DEAL + games):
        dealt, moves = (casual_game if number % 2 else careless_game)(number, draw)
        began = time.process_time()
        analysis = analysis_of(dealt, moves)
        times.append(time.process_time() - began)
        for mistake in mistakes_of(analysis):
            reasons[str(mistake.cause.name)] += 1
            if mistake.move <= len(moves):
                before = rules.replay(dealt, moves[: mistake.move - 1])
                flagged.append((before, moves[mistake.move - 1], mistake.better))
    slow = statistics.quantiles(times, n=10)[-1]
    print(f"CPU a game: median {statistics.median(times):.2f} s, p90 {slow:.2f} s; {dict(reasons)}")
    longest_game()
    gains = [gain(*each, samples) for each in flagged if samples]
    held, tied = sum(each > 0 for each in gains), gains.count(0)
    print(f"{held} of {len(gains)} mistakes hold up on {samples} samples each; {tied} are ties")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
