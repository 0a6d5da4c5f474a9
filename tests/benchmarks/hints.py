"""Games played by hints alone: python -m tests.benchmarks.hints DRAW [COUNT [PASSES]]

It also holds each chance against how the game ended, and analyzes the first games in full.
"""

import statistics
import sys
import time

import numpy as np

from games.engine import rules
from games.engine.blindfold import blindfolded
from games.engine.deal import deal, numbered_deck
from games.engine.ruleset import Ruleset
from games.solver.exact.layout import lay_out_blindly
from games.solver.odds.advice import advise
from games.solver.odds.analysis import warm_up
from games.solver.odds.chances import chance
from tests.support.analyses import analysis_of, mistakes_of

ANALYZED = 250


def play(position, times):
    """The moves, the chance at each card turned or taken from the waste, and whether it won."""
    moves, chances = [], []
    while True:
        began = time.process_time()
        move = advise(position).move
        times.append((time.process_time() - began) * 1000)
        if not move:
            return moves, chances, position.won
        position, played = rules.play(position, move)
        moves.append(move)
        if played.source == "w" or (played.source and played.turned):
            chances.append(chance(*lay_out_blindly(blindfolded(position))))


def calibration_error(chances, outcomes):
    """The mean gap between chances and outcomes, in ten bins weighted by their size."""
    bins = np.minimum(chances * 10, 9).astype(int)
    return np.abs(np.bincount(bins, chances - outcomes)).sum() / len(chances)


def main(draw, count=2000, passes=None):
    warm_up(deal(numbered_deck(1), Ruleset(3)))
    advise(deal(numbered_deck(1), Ruleset(3)))
    times, chances, outcomes, won, draws, flagged, accuracies = [], [], [], 0, 0, 0, []
    for number in range(1, count + 1):
        dealt = deal(numbered_deck(number), Ruleset(draw, passes))
        moves, own, is_won = play(dealt, times)
        won, draws = won + is_won, draws + sum(not move.card for move in moves)
        chances, outcomes = chances + own, outcomes + [is_won] * len(own)
        if number <= ANALYZED:
            analysis = analysis_of(dealt, moves)
            flagged += len(mistakes_of(analysis))
            accuracies.append(analysis.accuracy)
    slow = statistics.quantiles(times, n=10)[-1]
    print(f"Draw {draw}: {won / count:.1%} won; {draws / len(times):.0%} of hints turn the stock")
    print(f"hint CPU p90 {slow:.0f} ms, most {max(times):.0f} ms")
    chances, outcomes = np.array(chances), np.array(outcomes, float)
    brier = ((chances - outcomes) ** 2).mean()
    print(
        f"{len(chances)} chances, {outcomes.mean():.3f} of them in wins: calibration error "
        f"{calibration_error(chances, outcomes):.3f}, Brier score {brier:.4f}, "
        f"skill {1 - brier / outcomes.var():.3f}"
    )
    print(f"{len(accuracies)} analyzed: {flagged} mistakes, least accuracy {min(accuracies)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
