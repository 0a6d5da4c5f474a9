"""The lasting steps open to a player who cannot see the face-down cards, and what each seems worth.

A choice ends where something is about to be learned: a column's card is about to turn, or an unseen
stock to be drawn from. Nothing here depends on which card that will be.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.solver.compiled import Numbers, compiled, lowest, numbers
from games.solver.exact.layout import (
    BASES,
    BELOW,
    COLUMN_SHIFTS,
    COLUMNS,
    DEPTH,
    ORDERED,
    RESERVE,
    WEIGHT,
    WITHOUT_WASTE,
    after_a_draw,
    height_of,
    unpack,
    unseen_stock,
)
from games.solver.exact.masks import ALL
from games.solver.exact.successors import BASES as STEP_BASES
from games.solver.exact.successors import (
    GOES_UP,
    KEY,
    MAX_STEPS,
    MOVE,
    STEP_SIZE,
    SUPPLY,
    UNDER,
    expand,
    forced_move,
    make,
)
from games.solver.exact.successors import LOOSE as STEP_LOOSE
from games.solver.exact.successors import REST as STEP_REST
from games.solver.exact.successors import UP as STEP_UP

from .features import describe
from .network import Network, evaluate

# The part of a key that reversible moves leave alone.
LASTING = WITHOUT_WASTE >> COLUMN_SHIFTS[0] << COLUMN_SHIFTS[0]

# A choice is a step's row, with its result settled, and these: what is about to turn, and the row
# of the reversible step that it follows, or -1.
TURNING, AFTER = STEP_SIZE, STEP_SIZE + 1
NOTHING, STOCK = -1, 7  # else a column
FORCED, DRAWING = -1, -2  # in place of a move
MAX_CHOICES = 128
REVERSIBLE = -1.0  # in place of a worth


class Choices(NamedTuple):
    rows: Numbers
    worths: NDArray[np.float64]
    steps: Numbers


def new_choices() -> Choices:
    rows, steps = numbers(MAX_CHOICES, AFTER + 1), numbers(MAX_STEPS, STEP_SIZE)
    return Choices(rows, np.zeros(MAX_CHOICES), steps)


@compiled
def face_down(layout: Numbers, key: int) -> int:
    """The columns' face-down cards."""
    cards = 0
    for column in range(7):
        cards |= layout[COLUMNS + 8 * column + max(height_of(key, column) - 1, 0)]
    return cards


@compiled
def is_sure(layout: Numbers, key: int, hidden: int) -> bool:
    """With every card in sight and within reach, the lowest can always go up."""
    return not hidden and not key & layout[ORDERED]


@compiled
def _settle_blindly(
    layout: Numbers, row: Numbers, hidden: int, key: int, state: tuple[int, int, int, int]
) -> None:
    """Make forced moves until a card is about to turn, and write the result."""
    up, loose, bases, talon = state
    while True:
        turned = (loose | bases) & hidden
        card = -1 if turned else forced_move(layout, key, up, loose, bases, talon)
        if card < 0:
            break
        key, up, loose, bases, talon = make(layout, card + GOES_UP, key, up, loose, bases, talon)
    row[TURNING] = NOTHING
    if turned:
        weight = layout[WEIGHT + lowest(turned)]
        key += weight if loose & turned else 0  # the key must not tell that it is a king
        for column in range(7):
            if weight == 1 << COLUMN_SHIFTS[column]:
                row[TURNING] = column
    row[KEY], row[STEP_UP], row[STEP_REST] = key, up, talon
    row[STEP_LOOSE], row[STEP_BASES] = loose & ~turned, bases & ~turned


@compiled
def after_move(layout: Numbers, key: int, move: int, row: Numbers) -> tuple[int, int]:
    """The key that one legal move leads to, and what turns there. The row is for scratch."""
    up, loose, bases, talon = unpack(layout, key)
    after, up, loose, bases, talon = make(layout, move, key, up, loose, bases, talon)
    _settle_blindly(layout, row, face_down(layout, key), after, (up, loose, bases, talon))
    return row[KEY], row[TURNING]


@compiled
def gather(layout: Numbers, key: int, choices: Choices) -> int:
    """Write the choices, and give how many rows there are. Row 0 is the forced moves.

    The others are the steps from there, and from wherever reversible steps lead. If the forced
    moves turn a card, they are the only choice.
    """
    rows, worths, steps = choices
    hidden = face_down(layout, key)
    _settle_blindly(layout, rows[0], hidden, key, unpack(layout, key))
    rows[0, MOVE], rows[0, AFTER] = FORCED, -1
    start, found, after = rows[0, KEY], 1, 0
    if rows[0, TURNING] != NOTHING or is_sure(layout, start, hidden):
        worths[0] = 0
        return 1
    worths[0] = REVERSIBLE
    while after < found:
        taken = expand(layout, rows[after, KEY], steps) if worths[after] == REVERSIBLE else 0
        for step in range(taken):
            row, made = rows[found], steps[step]
            state = made[STEP_UP], made[STEP_LOOSE], made[STEP_BASES], made[STEP_REST]
            _settle_blindly(layout, row, hidden, made[KEY], state)
            is_new = found < MAX_CHOICES - 2
            for earlier in range(found):
                is_new &= rows[earlier, KEY] != row[KEY]
            if is_new:
                row[MOVE], row[SUPPLY], row[UNDER] = made[MOVE], made[SUPPLY], made[UNDER]
                row[AFTER] = after
                worths[found] = REVERSIBLE if row[KEY] & LASTING == start & LASTING else 0
                found += 1
        after += 1
    if unseen_stock(layout, start):
        for part in range(AFTER):
            rows[found, part] = rows[0, part]
        rows[found, MOVE], rows[found, TURNING], rows[found, AFTER] = DRAWING, STOCK, 0
        worths[found] = 0
        found += 1
    return found


@compiled
def facts_of(layout: Numbers, row: Numbers, facts: Numbers) -> int:
    key, turning = row[KEY], row[TURNING]
    depth = 0 if turning == NOTHING else 7 if turning == STOCK else height_of(key, turning)
    cards = row[STEP_UP], row[STEP_LOOSE], row[STEP_BASES], row[STEP_REST]
    return describe(layout, key, cards, depth, facts)


@compiled
def hidden_after(row: Numbers) -> int:
    """The columns' face-down cards, with one that is about to turn."""
    return int(ALL & ~(row[STEP_UP] | row[STEP_LOOSE] | row[STEP_BASES] | row[STEP_REST]))


@compiled
def weigh(layout: Numbers, key: int, network: Network, choices: Choices) -> tuple[int, int]:
    """Gather the choices with their worths. Gives how many rows, and the best, or -1 for none."""
    rows, worths = choices.rows, choices.worths
    found, best = gather(layout, key, choices), -1
    for at in range(found):
        if worths[at] != REVERSIBLE:
            if is_sure(layout, rows[at, KEY], hidden_after(rows[at])):
                worths[at] = 1
            else:
                described = facts_of(layout, rows[at], network.facts)
                worths[at] = evaluate(network, network.facts, described)
            if best < 0 or worths[at] > worths[best]:
                best = at
    return found, best


@compiled
def turn(layout: Numbers, key: int, turning: int) -> int:
    """The key once the card that the layout holds there has been turned or drawn."""
    if turning == STOCK:
        return after_a_draw(layout, key)
    if turning != NOTHING and height_of(key, turning) == 1:
        card = lowest(layout[BASES + 8 * turning + 1])
        key -= layout[WEIGHT + card] if card >= 48 else 0
    return key


@compiled
def exchange(layout: Numbers, one: int, other: int) -> None:
    """Two cards that have never moved change places."""
    both = 1 << one | 1 << other
    for at in range(COLUMNS, DEPTH):
        layout[at] ^= both * ((layout[at] >> one ^ layout[at] >> other) & 1)
    for at in range(BELOW, COLUMNS):  # the cards below, and the talon's
        card = layout[at]
        layout[at] = other if card == one else one if card == other else card
    layout[RESERVE] ^= both * ((layout[RESERVE] >> one ^ layout[RESERVE] >> other) & 1)
    for part in (WEIGHT, BELOW, DEPTH):
        layout[part + one], layout[part + other] = layout[part + other], layout[part + one]
