"""A beam search for a win in few moves, draws included. It may miss one, and proves nothing."""

from typing import NamedTuple

from games.solver.compiled import Numbers, compiled, count, numbers

from .layout import DRAW, ORDERED, WEIGHT, drawn_of, unpack
from .search import is_new, unmoved
from .successors import GOES_UP, MAX_STEPS, MOVE, STEP_SIZE, SUPPLY, expand, settle, settled

_MAX_LAYERS = 100
_SCORES = 1024
_KEY, _COST, _PARENT, _NEXT = range(4)


class Beam(NamedTuple):
    kept: Numbers  # rows of key, cost and parent
    offered: Numbers  # the same, for the next layer, each with the next row of its score
    by_score: Numbers
    table: Numbers
    steps: Numbers


def new_beam(width: int) -> Beam:
    bits = (2 * width * _MAX_LAYERS).bit_length()
    kept, offered = numbers(width * _MAX_LAYERS + 2, 3), numbers(width * 16, 4)
    steps = numbers(MAX_STEPS, STEP_SIZE)
    return Beam(kept, offered, numbers(_SCORES), numbers(1 << bits), steps)


@compiled
def draws_to(layout: Numbers, key: int, card: int) -> int:
    """How many taps on the stock bring a card that is within reach to the top of the waste."""
    left, drawn, packet = key & layout[ORDERED], drawn_of(key), layout[DRAW]
    size, number = count(left), count(left & 2 * layout[WEIGHT + card] - 1)
    if number >= drawn and ((number - drawn) % packet == 0 or number == size):
        return int((number - drawn + packet - 1) // packet)
    return int((size - drawn + packet - 1) // packet + 1 + (number + packet - 1) // packet)


@compiled
def sweep(beam: Beam, layout: Numbers, key: int, width: int) -> int:
    """The row in `kept` of the cheapest win found, or 0. Moves up are free: all must be made."""
    kept, offered, by_score, table, steps = beam
    table_bits = 1
    while 1 << table_bits < 2 * width * _MAX_LAYERS:
        table_bits += 1
    for slot in range(1 << table_bits):
        table[slot] = 0
    up, loose, bases, talon = unpack(layout, key)
    kept[1, _KEY], bases, talon = settle(layout, key, up, loose, bases, talon)
    kept[1, _COST] = kept[1, _PARENT] = 0
    first, end, winner, cheapest = 1, 2, 0, _SCORES
    for _ in range(_MAX_LAYERS):
        for score in range(_SCORES):
            by_score[score] = 0
        offers = 0
        for node in range(first, end):
            key, spent = kept[node, _KEY], kept[node, _COST]
            if spent >= cheapest:
                continue
            if not unmoved(key) and not key & layout[ORDERED]:
                winner, cheapest = node, spent
                continue
            for row in range(min(expand(layout, key, steps), len(offered) - 1 - offers)):
                move = steps[row, MOVE]
                cost = spent + count(steps[row, SUPPLY]) + (0 if move & GOES_UP else 1)
                if key & layout[ORDERED] & layout[WEIGHT + (move & 63)]:
                    cost += draws_to(layout, key, move & 63)
                child, bases, talon = settled(layout, steps, row)
                # Each card still to be dug out or drawn will cost about a move and a half.
                score = min(2 * cost + 3 * (unmoved(child) + count(talon)), _SCORES - 1)
                offers += 1
                offered[offers, _KEY], offered[offers, _COST] = child, cost
                offered[offers, _PARENT], offered[offers, _NEXT] = node, by_score[score]
                by_score[score] = offers
        first = end
        for score in range(_SCORES):
            offer = by_score[score]
            while offer and end - first < width:
                if is_new(table, table_bits, offered[offer, _KEY] + 1):
                    for part in (_KEY, _COST, _PARENT):
                        kept[end, part] = offered[offer, part]
                    end += 1
                offer = offered[offer, _NEXT]
        if first == end:
            break
    return winner


def keys_to(beam: Beam, node: int) -> list[int]:
    keys = []
    while node:
        keys.append(int(beam.kept[node, _KEY]))
        node = beam.kept[node, _PARENT]
    return keys[::-1]
