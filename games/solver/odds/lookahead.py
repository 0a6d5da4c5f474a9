"""A second look at a choice.

The network's first impression gives way to the best of the choices that follow or, where a card is
about to turn, to the mean of those over every card that it could be. That goes on, best first,
until the leading line is one that has been looked into.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.solver.compiled import Numbers, compiled, count, lowest, numbers
from games.solver.exact.layout import (
    BASES,
    DRAW,
    ORDERED,
    SIZE,
    TALON,
    TALON_SHIFT,
    drawn_of,
    height_of,
    unseen_stock,
)
from games.solver.exact.successors import KEY

from .choices import (
    MAX_CHOICES,
    NOTHING,
    REVERSIBLE,
    STOCK,
    TURNING,
    Choices,
    exchange,
    new_choices,
    turn,
    weigh,
)
from .network import Network
from .playouts import unknown_cards

MAX_LEADS = 200
_KEY, _TURNING, _STATE = range(3)  # a lead is where a line ends
_OPEN, _SETTLED, _SPLIT = range(3)


class Lookahead(NamedTuple):
    choices: Choices
    leads: Numbers
    worths: NDArray[np.float64]
    layout: Numbers  # room for one with its unknown cards rearranged


def new_lookahead() -> Lookahead:
    room = MAX_LEADS + MAX_CHOICES
    return Lookahead(new_choices(), numbers(room, 3), np.zeros(room), numbers(SIZE))


@compiled
def follow(
    layout: Numbers, key: int, turning: int, network: Network, look: Lookahead
) -> tuple[float, int, int]:
    """A choice's worth, with the key that its best line leads to and what turns there."""
    choices, leads, worths, _ = look
    leads[0, _KEY], leads[0, _TURNING], leads[0, _STATE], worths[0] = key, turning, _OPEN, 0.5
    found = 1
    while True:
        best = -1
        for lead in range(found):
            if leads[lead, _STATE] != _SPLIT and (best < 0 or worths[lead] > worths[best]):
                best = lead
        if best < 0:
            return 0.0, key, turning
        if leads[best, _STATE] == _SETTLED:
            return worths[best], leads[best, _KEY], leads[best, _TURNING]
        leads[best, _STATE] = _SETTLED
        if leads[best, _TURNING] != NOTHING:
            worths[best] = _expected(
                layout, leads[best, _KEY], leads[best, _TURNING], network, look
            )
            continue
        rows, leader = weigh(layout, leads[best, _KEY], network, choices)
        worths[best] = choices.worths[leader] if leader >= 0 else 0
        if 0 < worths[best] < 1 and found < MAX_LEADS:
            leads[best, _STATE] = _SPLIT
            found = _add_leads(look, found, rows)


@compiled
def _add_leads(look: Lookahead, found: int, rows: int) -> int:
    choices, leads, worths, _ = look
    for at in range(rows):
        key, turning = choices.rows[at, KEY], choices.rows[at, TURNING]
        is_new = choices.worths[at] != REVERSIBLE
        for lead in range(found):
            is_new &= leads[lead, _KEY] != key or leads[lead, _TURNING] != turning
        if is_new:
            leads[found, _KEY], leads[found, _TURNING], leads[found, _STATE] = key, turning, _OPEN
            worths[found] = choices.worths[at]
            found += 1
    return found


@compiled
def _expected(given: Numbers, key: int, turning: int, network: Network, look: Lookahead) -> float:
    """The mean worth of the best choice, over every card that could be turned or drawn."""
    choices, layout = look.choices, look.layout
    for at in range(SIZE):
        layout[at] = given[at]
    unknown = unknown_cards(layout, key, turning)
    packet = min(layout[DRAW], count(unseen_stock(layout, key))) if turning == STOCK else 1
    total, size = 0.0, count(unknown)
    for case in range(size):
        # A packet's other cards are picked by rote, since all triples would be too many.
        for at in range(packet):
            card = _nth(unknown, (case + at * size // packet) % size)
            exchange(layout, _coming(layout, key, turning, at), card)
        best = weigh(layout, turn(layout, key, turning), network, choices)[1]
        total += choices.worths[best] if best >= 0 else 0
    return total / size


@compiled
def _coming(layout: Numbers, key: int, turning: int, at: int) -> int:
    """The card that the layout holds there, or that many further into the stock."""
    if turning != STOCK:
        return lowest(layout[BASES + 8 * turning + height_of(key, turning)])
    left = (key & layout[ORDERED]) >> TALON_SHIFT
    return int(layout[TALON + _nth(left, drawn_of(key) + at)])


@compiled
def _nth(mask: int, skipped: int) -> int:
    for _ in range(skipped):
        mask &= mask - 1
    return lowest(mask)
