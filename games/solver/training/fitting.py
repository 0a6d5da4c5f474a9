"""Fits each mode's curve in `chances.py` to how Hint's games really ended."""

import numpy as np

from games.engine.deal import deal, numbered_deck
from games.engine.ruleset import Ruleset
from games.solver.compiled import Numbers
from games.solver.exact.layout import lay_out_blindly
from games.solver.exact.successors import KEY
from games.solver.odds.chances import evidence
from games.solver.odds.choices import TURNING, hidden_after, is_sure, turn
from games.solver.odds.policy import merits

FIRST_DEAL = 900_000_001  # far from the deals that benchmarks use
SHRINKAGE = 3  # toward the network's own opinion, where games say little
PRIOR = np.array([0, 0, 1, 0, 0, 0, 0, 0], float)


def hints_game(layout: Numbers, key: int) -> tuple[list[int], bool]:
    """The keys that Hint chooses from, and whether it wins."""
    keys = []
    while True:
        keys.append(key)
        rows, shares = merits(layout, key)
        if not shares:
            return keys, False
        row = rows[max(shares, key=shares.__getitem__)]
        if is_sure(layout, row[KEY], hidden_after(row)):
            return keys, True
        key = turn(layout, row[KEY], row[TURNING])


def fit(ruleset: Ruleset, games: int) -> list[float]:
    """Logistic regression, by Newton's method."""
    inputs, outcomes = [], []
    for number in range(FIRST_DEAL, FIRST_DEAL + games):
        layout, start = lay_out_blindly(deal(numbered_deck(number), ruleset))
        keys, won = hints_game(layout, start)
        # Neighbors say much the same, so every third position will do.
        for signs in filter(None, (evidence(layout, key)[1] for key in keys[number % 3 :: 3])):
            inputs.append(signs)
            outcomes.append(won)
    signs_by_row, wins, curve = np.array(inputs), np.array(outcomes), np.zeros(len(PRIOR))
    for _ in range(50):
        chances = 1 / (1 + np.exp(-signs_by_row @ curve))
        slope = signs_by_row.T @ (wins - chances) - SHRINKAGE * (curve - PRIOR)
        bend = (signs_by_row.T * chances * (1 - chances)) @ signs_by_row
        curve += np.linalg.solve(bend + SHRINKAGE * np.eye(len(PRIOR)), slope)
    return [round(weight, 4) for weight in curve.tolist()]
