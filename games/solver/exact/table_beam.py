"""A beam search that knows which twin each card lies on, so that it counts every move.

A step moves one card out of the talon or off its column's unmoved cards. Loose cards go up only
when a step needs that. It takes no card back down, so it misses some wins that `beam.py` finds.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from games.engine.actions import Action, step_for
from games.engine.finish import finishing_line
from games.engine.moves import COLUMN_PLACES, Move
from games.engine.position import Position
from games.engine.steps import Step, take
from games.solver.compiled import Numbers, compiled, count, lowest, numbers

from .beam import draws_to
from .layout import COLUMNS, COUNTING_DRAWS, ORDERED, height_of, lay_out, unpack
from .masks import BIT, CARD, KINGS, next_up, other_color, suit_of, whole_suit
from .search import is_new, unmoved
from .successors import GOES_UP, make, within_reach

# A node is a row of these. A loose card's bit in SIDES is set if it lies on the second twin.
KEY, SIDES, COST, PARENT, MOVE, NEXT = range(6)
_LAYERS, _SCORES, _BRANCHING = 53, 8192, 12


class TableBeam(NamedTuple):
    kept: Numbers
    offered: Numbers
    by_score: Numbers
    table: Numbers


def new_table_beam(width: int) -> TableBeam:
    kept, offered = numbers(width * _LAYERS + 2, NEXT), numbers(width * _BRANCHING + 160, NEXT + 1)
    return TableBeam(kept, offered, numbers(_SCORES), numbers(1 << (2 * width).bit_length()))


def short_line(beam: TableBeam, position: Position, width: int) -> list[Move]:
    """Empty if no win is found."""
    layout, key = lay_out(position, COUNTING_DRAWS)
    pairs = (pair for column in position.columns for pair in pairwise(column.cards))
    beam.kept[1] = key, sum((BIT[under] & 1) << BIT[card] for under, card in pairs), 0, 0, 0
    node, path = _sweep(beam, layout, width, _blockers(position)), []
    while node:
        path.append(beam.kept[node].tolist())
        node = path[-1][PARENT]
    line: list[Move] = []
    for before, after in pairwise(reversed(path)):
        for step in _steps_between(position, layout, before, after):
            position, line = take(position, step), [*line, *step.moves]
    return line + list(finishing_line(position) or ()) if path else []


def _blockers(position: Position) -> int:
    """Cards dealt over a lower one of their suit. Each must move before it can go up."""
    found = 0
    for hidden, cards in position.columns:
        under = 0
        for card in map(BIT.__getitem__, (*hidden, *cards[:1])):
            found |= bool(under & whole_suit(suit_of(card)) & (1 << card) - 1) << card
            under |= 1 << card
    return found


def _steps_between(
    position: Position, layout: Numbers, before: list[int], after: list[int]
) -> Iterator[Step]:
    raised = unpack(layout, after[KEY])[0] & ~unpack(layout, before[KEY])[0]
    card = after[MOVE] & 63
    actions = [Action(CARD[bit], True) for bit in range(52) if raised >> bit & 1]
    for action in actions + ([] if raised >> card & 1 else [Action(CARD[card], False)]):
        if not (step := step_for(position, action)):
            raise ValueError(f"the line fails at {action}")
        if not action.up and card < 48:
            under = position.column_of(CARD[_under(card, after[SIDES])])
            step = step._replace(move=Move(action.card, COLUMN_PLACES[under or 0]))
        position = take(position, step)
        yield step


@compiled
def _under(card: int, sides: int) -> int:
    return (card & ~1) + 4 + (sides >> card & 1)


@compiled
def _cover(card: int, loose: int, sides: int) -> int:
    """The card that lies on this one, as a mask."""
    return loose & 3 << (card & ~1) >> 4 & (sides if card & 1 else ~sides)


@compiled
def _raisable(up: int, loose: int, sides: int) -> int:
    """The loose cards that can go up, one after another, with no other move."""
    left, risen = loose, up
    while left:
        card = lowest(left)
        left &= left - 1
        if next_up(risen) >> card & 1 and not _cover(card, loose, sides) & ~risen:
            risen |= 1 << card
    return risen & ~up


@compiled
def _clear(
    going: int, up: int, loose: int, shown: int, sides: int, free: int
) -> tuple[int, int, int]:
    """All that must go up with these, the sides after any hops, and how many hops, or -1."""
    left, hops = going, 0
    card = 51
    while left:
        while not left >> card:
            card -= 1
        cover = _cover(card, loose, sides)
        needed = other_color(1 << card) >> 4 & ~up | cover & free
        if needed & ~loose:
            return 0, 0, -1
        if cover & ~(free | going):
            twin = card ^ 1
            if not (shown & ~going) >> twin & 1 or _cover(twin, loose, sides):
                return 0, 0, -1
            sides, hops = sides ^ cover, hops + 1
        left, going = left & ~(1 << card) | needed, going | needed
    return going, sides, hops


@compiled
def _landing(card: int, up: int, loose: int, shown: int, sides: int, free: int) -> int:
    """The twin to put a card on, or -1. A bare one is best, and of two the later to go up."""
    best, highest = -1, 0
    for under in range((card & ~1) + 4, (card & ~1) + 6):
        cover = _cover(under, loose, sides)
        if shown >> under & 1 and not cover & ~free:
            worth = count(whole_suit(suit_of(under)) & (1 << under) - 1 & ~(up | loose))
            worth += 1 if cover else 16
            if worth > highest:
                best, highest = under, worth
    return best


@compiled
def _offer_steps(beam: TableBeam, layout: Numbers, node: int, offers: int, blockers: int) -> int:
    kept, offered, by_score, _ = beam
    start, sides = kept[node, KEY], kept[node, SIDES]
    up, loose, bases, talon = unpack(layout, start)
    shown, free = loose | bases, _raisable(up, loose, sides)
    movable = bases | within_reach(layout, start)
    while movable:
        card = lowest(movable)
        movable &= movable - 1
        for move in (card, card + GOES_UP):
            going, under = 1 << card, -1
            if move & GOES_UP:
                if whole_suit(suit_of(card)) & going - 1 & ~(up | loose):
                    continue
            elif card >= 48:
                going = 0
                if count(bases) + count(loose & KINGS) == 7:
                    continue
            else:
                under = _landing(card, up, loose, shown, sides, free)
                if under < 0:
                    continue
                going = _cover(under, loose, sides)
            going, placed, cost = _clear(going, up, loose, shown, sides, free)
            if cost < 0:
                continue
            key, going = start, going & loose
            placed = placed & ~going | (under > 0 and under & 1) << card
            while going:
                key += 1 << 4 * suit_of(lowest(going))
                going &= going - 1
            key = make(layout, move, key, up, loose, bases, talon)[0]
            cost += kept[node, COST] + (not move & GOES_UP)
            cost += draws_to(layout, start, card) if talon >> card & 1 else 0
            score = min(16 * cost + _still_to_pay(layout, key, blockers), _SCORES - 1)
            offers += 1
            offered[offers, KEY], offered[offers, SIDES], offered[offers, COST] = key, placed, cost
            offered[offers, PARENT], offered[offers, MOVE] = node, move
            offered[offers, NEXT], by_score[score] = by_score[score], offers
    return offers


@compiled
def _still_to_pay(layout: Numbers, key: int, blockers: int) -> int:
    """A guess, in sixteenths of a move."""
    waiting = 0
    for column in range(7):
        waiting |= layout[COLUMNS + 8 * column + height_of(key, column)]
    return 20 * count(waiting) + 14 * count(waiting & blockers) + 24 * count(key & layout[ORDERED])


@compiled
def _sweep(beam: TableBeam, layout: Numbers, width: int, blockers: int) -> int:
    """The row in `kept` of the cheapest win found from row 1, or 0."""
    kept, offered, by_score, table = beam
    bits = 1
    while 1 << bits < 2 * width:
        bits += 1
    first, end, winner = 1, 2, 0
    while first < end:
        for score in range(_SCORES):
            by_score[score] = 0
        for slot in range(1 << bits):
            table[slot] = 0
        offers = 0
        for node in range(first, end):
            if winner and kept[node, COST] >= kept[winner, COST]:
                continue
            if not unmoved(kept[node, KEY]) and not kept[node, KEY] & layout[ORDERED]:
                winner = node
            elif offers < width * _BRANCHING:
                offers = _offer_steps(beam, layout, node, offers, blockers)
        first = end
        for score in range(_SCORES):
            offer = by_score[score]
            while offer and end - first < width:
                if is_new(table, bits, offered[offer, KEY] + 1):
                    for part in range(NEXT):
                        kept[end, part] = offered[offer, part]
                    end += 1
                offer = offered[offer, NEXT]
    return winner
