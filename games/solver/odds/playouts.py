"""Games played to their end by the network's first impressions, on cards dealt again at random."""

from games.solver.compiled import Numbers, compiled, count, lowest
from games.solver.exact.layout import BASES, height_of, unseen_stock
from games.solver.exact.successors import KEY

from .choices import (
    NOTHING,
    STOCK,
    TURNING,
    Choices,
    exchange,
    face_down,
    hidden_after,
    is_sure,
    turn,
    weigh,
)
from .network import Network

_RANDOM = 6364136223846793005  # Knuth's multiplier


@compiled
def roll(seed: int, sides: int) -> tuple[int, int]:
    """The next seed, and a number from 0."""
    seed = seed * _RANDOM + 1
    return seed, (seed >> 33 & (1 << 30) - 1) % sides


@compiled
def any_of(seed: int, cards: int) -> tuple[int, int]:
    seed, skipped = roll(seed, count(cards))
    for _ in range(skipped):
        cards &= cards - 1
    return seed, lowest(cards)


@compiled
def shuffle(layout: Numbers, cards: int, seed: int) -> int:
    """Gives the next seed."""
    while cards:
        seed, other = any_of(seed, cards)
        exchange(layout, lowest(cards), other)
        cards &= cards - 1
    return seed


@compiled
def unknown_cards(layout: Numbers, key: int, turning: int) -> int:
    cards = face_down(layout, key) | unseen_stock(layout, key)
    if turning != NOTHING and turning != STOCK:
        cards |= layout[BASES + 8 * turning + height_of(key, turning)]
    return cards


@compiled
def wins(layout: Numbers, key: int, network: Network, choices: Choices) -> bool:
    while True:
        best = weigh(layout, key, network, choices)[1]
        if best < 0:
            return False
        row = choices.rows[best]
        if is_sure(layout, row[KEY], hidden_after(row)):
            return True
        key = turn(layout, row[KEY], row[TURNING])
