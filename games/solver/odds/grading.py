"""How hard a deal is: how often it is won by players who cannot see the face-down cards."""

from collections.abc import Generator
from typing import NamedTuple

from games.engine import rules
from games.engine.position import Position
from games.engine.ruleset import Ruleset
from games.solver.compiled import Numbers, compiled, count, numbers
from games.solver.exact.beam import draws_to
from games.solver.exact.layout import (
    COUNTING_DRAWS,
    DEPTH,
    ORDERED,
    PROVING,
    RESERVE,
    lay_out,
    unpack,
)
from games.solver.exact.search import unmoved
from games.solver.exact.successors import (
    MAX_STEPS,
    MOVE,
    STEP_SIZE,
    SUPPLY,
    expand,
    settle,
    settled,
)
from games.solver.verdicts import Level

from .hints import hint

GAMES = 200  # for each player
_MAX_TURNS = 150
_RANDOM = 6364136223846793005  # Knuth's multiplier


class Player(NamedTuple):
    """Each takes the step that looks best, give or take some points of chance."""

    chance: int
    digging: int  # for each face-down card under the one that moves
    impatience: int  # for each draw before a card
    max_supply: int  # how many other cards it will move to prepare one


CARELESS = Player(chance=60, digging=0, impatience=20, max_supply=1)
CAREFUL = Player(chance=30, digging=10, impatience=10, max_supply=52)


# The careless player's least win rate at Easy, Medium and Hard. Draw 3 under a limit has next to
# no deals at the usual rates.
RATES = {Ruleset(3, 3): (0.5, 0.2, 0.03), Ruleset(3, 1): (0.2, 0.07, 0.01)}
USUAL_RATES = (0.7, 0.2, 0.03)
CAREFUL_RATE = 0.1


def grade(position: Position, quickly: bool = False) -> Generator[None, None, Level | None]:
    """Of a deal that can be won. With `quickly`, None if the careless player does not settle it."""
    careless = win_rate(position, CARELESS, COUNTING_DRAWS)
    for level, least in zip(Level, RATES.get(position.ruleset, USUAL_RATES), strict=False):
        if careless >= least:
            return level
    if quickly:
        return None
    # With unlimited passes, a careful player knows the stock and leaves its cards for later.
    careful = win_rate(position, CAREFUL, COUNTING_DRAWS if position.ruleset.passes else PROVING)
    if careful >= CAREFUL_RATE:
        return Level.HARD
    while move := hint(position).move:
        yield
        position, _ = rules.play(position, move)
    return Level.HARD if position.won else Level.EXPERT


def win_rate(position: Position, player: Player, style: int) -> float:
    layout, key = lay_out(position, style)
    steps = numbers(MAX_STEPS, STEP_SIZE)
    return sum(_wins(layout, key, steps, player, seed) for seed in range(GAMES)) / GAMES


@compiled
def _wins(layout: Numbers, key: int, steps: Numbers, player: Player, seed: int) -> bool:
    """A step is chosen before its outcome is looked at. The nearest card is the first one drawn."""
    up, loose, bases, talon = unpack(layout, key)
    key, bases, talon = settle(layout, key, up, loose, bases, talon)
    for _ in range(_MAX_TURNS):
        if not unmoved(key) and not key & layout[ORDERED]:
            return True
        chosen, highest = -1, -(1 << 30)
        for row in range(expand(layout, key, steps)):
            card, supply = steps[row, MOVE] & 63, count(steps[row, SUPPLY])
            if supply > player.max_supply:
                continue
            if bases >> card & 1:
                worth = 20 + player.digging * layout[DEPTH + card]
            elif (talon & ~layout[RESERVE]) >> card & 1:
                worth = -player.impatience * draws_to(layout, key, card)
            else:
                worth = -1000
            seed = seed * _RANDOM + 1
            worth += (seed >> 33 & (1 << 30) - 1) % player.chance - 5 * supply
            if worth > highest:
                chosen, highest = row, worth
        if chosen < 0:
            return False
        key, bases, talon = settled(layout, steps, chosen)
    return False
