"""The chance of winning by playing as Hint does, from what a player can know.

Two opinions go into it: the network's, and how a short search that sees every card fares on sampled
deals. A curve for each mode, fitted to games that Hint played, weighs them.
"""

import json
from functools import cache, lru_cache
from math import exp, log
from pathlib import Path

import numpy as np

from games.engine.ruleset import Ruleset
from games.solver.compiled import Numbers, compiled, count
from games.solver.exact.layout import BLIND, DRAW, PASSES
from games.solver.exact.search import DIVES, WON, Search, begin, run

from .choices import NOTHING, face_down
from .playouts import shuffle, unknown_cards
from .policy import memory, survey

CURVES = Path(__file__).with_name("curves.json")
DEALS, PATIENCE = 48, 400  # positions for each deal
EASE = 4  # a win that took this many dives counts half as an easy one


def chance(layout: Numbers, key: int) -> float:
    worth, signs = evidence(layout, key)
    if not signs:
        return worth
    curve = _curves()[Ruleset(int(layout[DRAW]), int(layout[PASSES]) or None).name]
    return 1 / (1 + exp(-sum(weight * sign for weight, sign in zip(curve, signs, strict=True))))


def evidence(layout: Numbers, key: int) -> tuple[float, list[float]]:
    """The network's worth, and the curve's inputs. There are none if the outcome is certain."""
    found = survey(layout, key)
    if found.best in (0, 1):
        return found.best, []
    won, easily = _sampled(layout.tobytes(), key)
    opinions = [_log_odds(found.best, 1e-4), _log_odds(won, 0.01), _log_odds(easily, 0.005)]
    hidden = count(face_down(layout, key)) / 21
    return found.best, [1, hidden, *opinions, *(hidden * opinion for opinion in opinions)]


@cache
def _curves() -> dict[str, list[float]]:
    curves: dict[str, list[float]] = json.loads(CURVES.read_text())
    return curves


def _log_odds(share: float, margin: float) -> float:
    return log((share + margin) / (1 - share + margin))


@lru_cache(maxsize=512)
def _sampled(layout_bytes: bytes, key: int) -> tuple[float, float]:
    layout = np.frombuffer(layout_bytes, np.int64).copy()
    return _search_deals(memory().search, layout, key)


@compiled
def _search_deals(search: Search, layout: Numbers, key: int) -> tuple[float, float]:
    """The shares won, and won easily. Until a card turns, each position gets the same deals."""
    unknown, won, easily, seed = unknown_cards(layout, key, NOTHING), 0, 0.0, 1
    layout[BLIND] = 0
    deals = DEALS if count(unknown) > 1 else 1
    for _ in range(deals):
        seed = shuffle(layout, unknown, seed)
        begin(search, layout, key)
        if run(search, layout, PATIENCE * DEALS // deals) == WON:
            won += 1
            easily += EASE / (EASE + search.state[DIVES])
    return won / deals, easily / deals
