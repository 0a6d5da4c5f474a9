"""The exact search: a series of greedy dives over one table of positions.

Plain depth-first search can spend its whole budget under one early mistake. Here the steps not
taken wait on shelves, by how much of the game is left, and dives start from each shelf in turn.
No position is expanded twice, so when the shelves are empty the game is proved lost.
"""

from typing import NamedTuple

from games.solver.compiled import Numbers, compiled, count, numbers

from .layout import (
    ORDERED,
    PASSES,
    RESERVE,
    WITHOUT_WASTE,
    drawn_of,
    height_of,
    is_ahead,
    recycles_of,
    unpack,
)
from .successors import MAX_STEPS, STEP_SIZE, expand, settle, settled

WON, LOST, OPEN = 1, 0, -1

SHELVES = 128
# Besides the shelves' heads, `state` holds:
NODES, TABLE_BITS, SHELF, WINNER, DIVES = range(SHELVES, SHELVES + 5)
_SMALLEST_TABLE = 9
_LINK = (1 << 31) - 1
_MIX = -0x61C8864680B583EB  # 2**64 divided by the golden ratio


class Search(NamedTuple):
    keys: Numbers  # by node, from 1
    links: Numbers  # by node: its parent, and the next node on its shelf
    table: Numbers  # the keys again, hashed. Whole keys, so a collision is never a wrong verdict
    state: Numbers
    steps: Numbers


def new_search(table_bits: int) -> Search:
    """Room for 5/8 as many positions as the table has slots, at 21 bytes a slot."""
    slots = 1 << table_bits
    nodes = slots * 5 // 8
    state, steps = numbers(DIVES + 1), numbers(MAX_STEPS, STEP_SIZE)
    return Search(numbers(nodes), numbers(nodes), numbers(slots), state, steps)


@compiled
def is_new(table: Numbers, bits: int, key: int) -> bool:
    """Add a key to a table, unless it is there."""
    last = (1 << bits) - 1
    slot = key * _MIX >> 64 - bits & last
    while table[slot]:
        if table[slot] == key:
            return False
        slot = slot + 1 & last
    table[slot] = key
    return True


@compiled
def _draws_lead(layout: Numbers, earlier: int, later: int) -> bool:
    """Whether drawing alone leads from one place in the same talon to the other."""
    recycles, size = recycles_of(later) - recycles_of(earlier), count(later & layout[ORDERED])
    start = 0 if recycles else drawn_of(earlier)
    return recycles >= 0 and is_ahead(layout, start, drawn_of(later), size)


@compiled
def _is_worth_seeing(table: Numbers, bits: int, layout: Numbers, key: int, adding: bool) -> bool:
    """Under a limit, a position adds nothing if drawing leads to it from one in the table.

    Such positions hash alike. One that is in the table already is asked about without `adding`.
    """
    if not layout[PASSES]:
        return is_new(table, bits, key + 1)
    last = (1 << bits) - 1
    slot = (key & WITHOUT_WASTE) * _MIX >> 64 - bits & last
    while table[slot]:
        other = table[slot] - 1
        alike = not (other ^ key) & WITHOUT_WASTE and (adding or other != key)
        if alike and _draws_lead(layout, other, key):
            return False
        slot = slot + 1 & last
    if adding:
        table[slot] = key + 1
    return True


@compiled
def unmoved(key: int) -> int:
    cards = 0
    for column in range(7):
        cards += height_of(key, column)
    return cards


@compiled
def _left(layout: Numbers, key: int, talon: int) -> int:
    """How far from a win a position looks. From 0 the win is certain."""
    left = 2 * unmoved(key) + count(talon & ~layout[RESERVE])
    if left and layout[PASSES]:  # each card that has been passed over is a chance less
        left += recycles_of(key) * count(key & layout[ORDERED]) + drawn_of(key)
    return min(left, SHELVES - 1)


@compiled
def _rebuild_table(search: Search, layout: Numbers, bits: int) -> None:
    search.state[TABLE_BITS] = bits
    for slot in range(1 << bits):
        search.table[slot] = 0
    for node in range(1, search.state[NODES] + 1):
        _is_worth_seeing(search.table, bits, layout, search.keys[node], True)


@compiled
def begin(search: Search, layout: Numbers, key: int) -> None:
    up, loose, bases, talon = unpack(layout, key)
    key, bases, talon = settle(layout, key, up, loose, bases, talon)
    state = search.state
    for at in range(len(state)):
        state[at] = 0
    search.keys[1], search.links[1] = key, 0
    left = _left(layout, key, talon)
    state[NODES], state[left], state[WINNER] = 1, 1, left == 0
    _rebuild_table(search, layout, _SMALLEST_TABLE)


@compiled
def _take_from_shelf(search: Search) -> int:
    """Every other dive starts from the most advanced shelf; the rest go round."""
    state = search.state
    state[DIVES] += 1
    going_round = state[DIVES] & 1
    shelf = state[SHELF] if going_round else 0
    for _ in range(SHELVES):
        shelf = shelf + 1 & SHELVES - 1
        if state[shelf]:
            node = state[shelf]
            state[shelf] = search.links[node] & _LINK
            if going_round:
                state[SHELF] = shelf
            return int(node)
    return 0


@compiled
def run(search: Search, layout: Numbers, limit: int) -> int:
    """Go on until a verdict, or until about `limit` positions have been seen in all."""
    keys, links, table, state, steps = search
    limit = min(limit, len(keys) - 2 * MAX_STEPS)
    node = 0
    while not state[WINNER]:
        if not node:
            if state[NODES] >= limit:
                return OPEN
            node = _take_from_shelf(search)
            if not node:
                return LOST
            if layout[PASSES] and not _is_worth_seeing(
                table, state[TABLE_BITS], layout, keys[node], False
            ):
                node = 0
                continue
        found = expand(layout, keys[node], steps)
        while 2 * (state[NODES] + found) > 1 << state[TABLE_BITS] < len(table):
            _rebuild_table(
                search,
                layout,
                state[TABLE_BITS] + (2 if 4 << state[TABLE_BITS] <= len(table) else 1),
            )
        best, least = 0, SHELVES
        for row in range(found):
            key, _, talon = settled(layout, steps, row)
            if not _is_worth_seeing(table, state[TABLE_BITS], layout, key, True):
                continue
            state[NODES] += 1
            child, left = state[NODES], _left(layout, key, talon)
            keys[child], links[child] = key, node << 32 | state[left]
            state[left] = child
            if left <= least:
                best, least = child, left
        if least == 0:
            state[WINNER] = best
        node = best if state[NODES] < limit else 0
        if node:
            state[least] = links[node] & _LINK
    return WON


def winning_keys(search: Search) -> list[int]:
    keys, node = [], search.state[WINNER]
    while node:
        keys.append(int(search.keys[node]))
        node = search.links[node] >> 32
    return keys[::-1]
