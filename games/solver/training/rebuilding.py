"""Rebuilds the fitted files, on two cores: python -m games.solver.training [networks | curves]"""

import json
from multiprocessing import Pool

import numpy as np

from games.engine.deal import deal, numbered_deck
from games.engine.ruleset import Ruleset
from games.solver.exact.layout import lay_out_blindly
from games.solver.odds import network
from games.solver.odds.chances import CURVES
from games.solver.odds.choices import new_choices

from . import self_play
from .fitting import fit

SEED = 1
# Of about 4,000 positions each. The longest come first, so that both cores stay busy.
ROUNDS = {
    Ruleset(3): 3200,
    Ruleset(3, 3): 1600,
    Ruleset(1): 1800,
    Ruleset(1, 3): 1400,
    Ruleset(1, 1): 1200,
    Ruleset(3, 1): 300,
}
# That Hint plays for each curve.
GAMES = {
    Ruleset(3): 1000,
    Ruleset(1): 2000,
    Ruleset(1, 3): 300,
    Ruleset(3, 3): 600,
    Ruleset(1, 1): 600,
    Ruleset(3, 1): 1000,
}
FIRST_RATE, LAST_RATE = 0.0015, 0.00005


def train(ruleset: Ruleset, rounds: int) -> network.Network:
    layout, key = lay_out_blindly(deal(numbered_deck(1), ruleset))
    learner = network.untrained(np.random.default_rng(SEED))
    choices, memory, seed = new_choices(), self_play.new_memory(), SEED
    haste = 2 if ruleset.passes else 1  # smaller chances make smaller errors
    for rate in np.linspace(FIRST_RATE, LAST_RATE, rounds).tolist():
        seed = self_play.practice(layout, key, learner, choices, memory, haste * rate, seed)
    return learner


def main(stages: list[str]) -> None:
    with Pool(2) as pool:
        if "networks" in stages:
            network.save(dict(zip(ROUNDS, pool.starmap(train, ROUNDS.items(), 1), strict=True)))
        if "curves" in stages:
            curves = pool.starmap(fit, GAMES.items(), 1)
            named = {ruleset.name: curve for ruleset, curve in zip(GAMES, curves, strict=True)}
            CURVES.write_text(json.dumps(named, sort_keys=True) + "\n")
