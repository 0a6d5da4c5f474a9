"""The steps of the search.

A position is possible exactly when no pair of twins has more loose cards to carry than it has
members face up. A step is one card's move, preceded by just the cards that must enter the columns
to keep that true: its supply. After it, `settle` makes the moves that cannot hurt.
"""

from games.solver.compiled import Numbers, compiled, count, lowest

from .layout import (
    BELOW,
    DRAW,
    ORDERED,
    PASSES,
    PROVING,
    RESERVE,
    STYLE,
    TALON,
    TALON_SHIFT,
    WASTE_SHIFT,
    WEIGHT,
    drawn_of,
    is_ahead,
    recycles_of,
    unpack,
    unseen_stock,
    waste_size,
    with_place,
)
from .masks import KINGS, next_up, outnumber, safe, suit_of, twins, whole_suit

# A move is a card's bit, plus GOES_UP if it goes to its foundation.
GOES_UP = 64

# A step is a row of these. Its supply and the cards that go up before it are masks.
MOVE, SUPPLY, UNDER, KEY, UP, LOOSE, BASES, REST = range(8)
MAX_STEPS = 2048
STEP_SIZE = 8
_STACK = MAX_STEPS - 1  # the rows from here down are scratch space for supplies


@compiled
def settle(
    layout: Numbers, key: int, up: int, loose: int, bases: int, talon: int
) -> tuple[int, int, int]:
    """Make every forced move. Gives the key, the bases and the talon."""
    while True:
        card = forced_move(layout, key, up, loose, bases, talon)
        if card < 0:
            return key, bases, talon
        key, up, loose, bases, talon = make(layout, card + GOES_UP, key, up, loose, bases, talon)


@compiled
def forced_move(layout: Numbers, key: int, up: int, loose: int, bases: int, talon: int) -> int:
    """A card that loses nothing by going up, or -1. A loose one can always come back."""
    ready, harmless = next_up(up), safe(up)
    forced = ready & outnumber(loose | bases, loose << 4) & (loose | bases & harmless)
    if not forced and ready & harmless & talon and layout[STYLE] == PROVING:
        forced = ready & harmless & talon & layout[RESERVE]
        if not forced and layout[PASSES]:
            # Any other would cost draws, and in Draw 3 even this one would regroup the rest.
            forced = ready & harmless & top_of_waste(layout, key) if layout[DRAW] == 1 else 0
        elif not forced and key >> WASTE_SHIFT == 0:
            # Taking any but the last card would regroup the ones after it.
            left = (key & layout[ORDERED]) >> TALON_SHIFT
            while left & left - 1:
                left &= left - 1
            forced = ready & harmless & 1 << layout[TALON + lowest(left)]
    return lowest(forced) if forced else -1


@compiled
def top_of_waste(layout: Numbers, key: int) -> int:
    """As a mask."""
    left, drawn = (key & layout[ORDERED]) >> TALON_SHIFT, drawn_of(key)
    for _ in range(drawn - 1):
        left &= left - 1
    return 1 << layout[TALON + lowest(left)] if drawn else 0


@compiled
def make(
    layout: Numbers, move: int, key: int, up: int, loose: int, bases: int, talon: int
) -> tuple[int, int, int, int, int]:
    """Move one card, unchecked."""
    card = move & 63
    bit = 1 << card
    if bit & up:
        key -= 1 << 4 * suit_of(card)
    elif bit & talon:
        weight = layout[WEIGHT + card]
        key -= weight
        if not bit & layout[RESERVE]:
            left = key & layout[ORDERED]
            before, size, recycles = count(left & weight - 1), count(left), recycles_of(key)
            if layout[PASSES] and not is_ahead(layout, drawn_of(key), before + 1, size + 1):
                recycles += 1
            key = with_place(key, waste_size(layout, before, size), recycles)
    elif bit & bases:
        key -= layout[WEIGHT + card]
        turned = layout[BELOW + card]
        if turned >= 48 and layout[BELOW + turned] < 0:
            key -= layout[WEIGHT + card]
            loose |= 1 << turned
        elif turned >= 0:
            bases |= 1 << turned
    if move & GOES_UP:
        return key + (1 << 4 * suit_of(card)), up | bit, loose & ~bit, bases & ~bit, talon & ~bit
    return key, up & ~bit, loose | bit, bases & ~bit, talon & ~bit


@compiled
def within_reach(layout: Numbers, key: int) -> int:
    """The talon cards that drawing alone is known to bring to the top of the waste."""
    if unseen_stock(layout, key):
        return top_of_waste(layout, key)
    left, drawn = (key & layout[ORDERED]) >> TALON_SHIFT, drawn_of(key)
    reach, number, card = 0, 0, 0
    comes_again = recycles_of(key) + 1 != layout[PASSES]
    while left:
        number += 1
        card = 1 << layout[TALON + lowest(left)]
        if is_ahead(layout, drawn, number, 0) or (comes_again and is_ahead(layout, 0, number, 0)):
            reach |= card
        left &= left - 1
    return reach | card


@compiled
def expand(layout: Numbers, key: int, steps: Numbers) -> int:
    """Write a settled position's steps, each with the unsettled result. Gives how many."""
    up, loose, bases, talon = unpack(layout, key)
    reserve, reach = talon & layout[RESERVE], within_reach(layout, key)
    shown, ready = loose | bases, next_up(up)
    stores = reserve | up & ~safe(up)
    spare_columns = 7 - count(bases) - count(loose & KINGS)

    # From a reserve, the cards under another go up only together with it.
    rising, risen = ready, up
    while rising & reserve:
        risen |= rising & reserve
        rising = next_up(risen)
    could_carry = outnumber(shown, loose << 4) | stores | twins(stores)
    going_up = rising & (shown & could_carry | reach)
    going_over = (bases | reach & ~ready) & (could_carry >> 4 | (KINGS if spare_columns else 0))

    found = 0
    while going_up | going_over:
        if going_up:
            move = lowest(going_up) + GOES_UP
            going_up &= going_up - 1
        else:
            move = lowest(going_over)
            going_over &= going_over - 1
        card = move & 63
        bit = 1 << card
        barred = whole_suit(suit_of(card)) & bit - 1 if move & GOES_UP else 0
        carriers = shown & ~bit if move & GOES_UP else shown | bit
        carried = loose if move & GOES_UP else loose | bit

        top = _STACK
        steps[top, SUPPLY] = 0
        while top <= _STACK:
            supply = steps[top, SUPPLY]
            top += 1
            if count((carried | supply) & ~loose & KINGS) > spare_columns:
                continue
            short = outnumber((carried | supply) << 4, carriers | supply)
            if not short:
                write_step(
                    layout, steps, found, move, supply, barred & ~up, key, up, loose, bases, talon
                )
                found += 1
                continue
            choices = 3 << lowest(short) & stores & ~barred & ~supply
            while choices:
                choice = lowest(choices)
                choices &= choices - 1
                # A foundation card comes down only after all those above it.
                above = up & whole_suit(suit_of(choice)) & -(1 << choice)
                top -= 1
                steps[top, SUPPLY] = supply | 1 << choice | above
    return found


@compiled
def write_step(
    layout: Numbers,
    steps: Numbers,
    row: int,
    move: int,
    supply: int,
    under: int,
    key: int,
    up: int,
    loose: int,
    bases: int,
    talon: int,
) -> None:
    steps[row, MOVE], steps[row, SUPPLY], steps[row, UNDER] = move, supply, under
    before = supply | under
    while before:
        card = lowest(before)
        before &= before - 1
        first = card + GOES_UP if under >> card & 1 else card
        key, up, loose, bases, talon = make(layout, first, key, up, loose, bases, talon)
    key, up, loose, bases, talon = make(layout, move, key, up, loose, bases, talon)
    steps[row, KEY], steps[row, UP], steps[row, LOOSE] = key, up, loose
    steps[row, BASES], steps[row, REST] = bases, talon


@compiled
def settled(layout: Numbers, steps: Numbers, row: int) -> tuple[int, int, int]:
    return settle(
        layout,
        steps[row, KEY],
        steps[row, UP],
        steps[row, LOOSE],
        steps[row, BASES],
        steps[row, REST],
    )
