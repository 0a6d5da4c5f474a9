"""What a player can know of a position, as the list of facts that the network reads.

A fact is a row of a small table, such as "a base over 4 cards, one talon card away from a place,
whose twin is up". No fact names a suit, so what is learned of one holds for the others.
"""

from itertools import accumulate
from math import prod

from games.solver.compiled import Numbers, compiled, count, lowest
from games.solver.exact.layout import (
    DEPTH,
    ORDERED,
    PASSES,
    RESERVE,
    TALON,
    TALON_SHIFT,
    after_a_draw,
    drawn_of,
    is_ahead,
    recycles_of,
    unseen_stock,
)
from games.solver.exact.masks import ALL, KINGS, other_color, outnumber, safe, suit_of, whole_suit

# Where a card is. Drawing reaches a NEAR one in this pass, and a LATER one in the next.
GONE, UP, LOOSE, LAST_BASE, BASE, UNKNOWN, NEAR, LATER, BURIED = range(9)
# What stands between a card and a place in the columns.
CLEAR, BY_BURIED, BY_TWO_UNKNOWN, BY_UNKNOWN, NO_WAY = range(5)

_PAIR, _KIND = 45, 11  # two twins' places; a base's depth, or a place from UNKNOWN on
_TABLES = (
    (13, _PAIR),
    (_PAIR, _PAIR),
    (_KIND, 20, 9),
    (_KIND, 27, 4),
    (_KIND, 13, 5),
    (_KIND, 5, 4),
    (5, 3, 4, 2, 6, 2),
    (24, 5, 2),
    (13, 5, 3),
    (13, 3, 2),
    (4, 3, 2, 2, 3, 3),
    (46, 8),
    (4, 4, 4, 4),
    (25, 25),
    (25, 3),
    (14, 14),
)
(
    _TWINS,
    _PARENTS,
    _WAY,
    _RISE,
    _RANK,
    _NEED,
    _PACKET,
    _NUMBER,
    _DISTANCE,
    _TALON_RANK,
    _ORDER,
    _TURNING,
    _SPACES,
    _WASTE,
    _PASS,
    _HEIGHTS,
    FACTS,
) = accumulate(map(prod, _TABLES), initial=0)

# One array holds the facts, and after them the notes that they are made from.
MAX_FACTS = 400
_PLACE, _EASE, _WANTED, _WAYS, _PAIRS, NOTES = accumulate((52, 52, 52, 26, 26), initial=MAX_FACTS)


@compiled
def describe(
    layout: Numbers, key: int, cards: tuple[int, int, int, int], turning: int, facts: Numbers
) -> int:
    """Write the facts, and give how many. `cards` are those up, loose, bases, and in the talon.

    `turning` is the depth of a column whose top card is about to turn, 7 before a blind draw, or 0.
    """
    up, loose, bases, talon = cards
    talon &= ~unseen_stock(layout, key)
    key = after_a_draw(layout, key) if turning == 7 else key  # which covers the waste's top card
    unknown = ALL & ~(up | loose | bases | talon)
    buried = _note_places(layout, key, up, loose, bases, talon, facts)
    spare = 7 - count(bases) - count(loose & KINGS) - (0 < turning < 7)
    found = _pair_facts(outnumber(loose | bases, loose << 4) >> 4, spare, facts)
    found = _card_facts(layout, up, loose, bases, unknown, buried, facts, found)
    found = _talon_facts(layout, key, talon, facts, found)

    kings = (min(count(bases & KINGS), 3) * 4 + min(count(talon & KINGS), 3)) * 4
    size = count(key & layout[ORDERED]) + count(talon & layout[RESERVE])
    facts[found] = _TURNING + count(unknown) * 8 + turning
    facts[found + 1] = _SPACES + (kings + min(count(unknown & KINGS), 3)) * 4 + min(spare, 3)
    facts[found + 2] = _WASTE + size * 25 + drawn_of(key)
    facts[found + 3] = _PASS + (size - drawn_of(key)) * 3 + recycles_of(key)
    for suit in range(4):
        facts[found + 4 + suit] = (
            _HEIGHTS + (key >> 4 * suit & 15) * 14 + (key >> 4 * (suit ^ 1) & 15)
        )
    return found + 8


@compiled
def _note_places(
    layout: Numbers, key: int, up: int, loose: int, bases: int, talon: int, notes: Numbers
) -> int:
    """Gives the buried cards."""
    gone = up & safe(up)
    for card in range(52):
        place = GONE if gone >> card & 1 else UP if up >> card & 1 else UNKNOWN
        place = LOOSE if loose >> card & 1 else NEAR if talon >> card & 1 else place
        if bases >> card & 1:
            place = BASE if layout[DEPTH + card] else LAST_BASE
        notes[_PLACE + card] = place
    left, drawn = (key & layout[ORDERED]) >> TALON_SHIFT, drawn_of(key)
    size, buried = count(left), 0
    comes_again = recycles_of(key) + 1 != layout[PASSES]
    for number in range(1, size + 1):
        card = layout[TALON + lowest(left)]
        left &= left - 1
        near = is_ahead(layout, drawn, number, size)
        later = comes_again and is_ahead(layout, 0, number, size)
        if talon >> card & 1 and not (near and (layout[PASSES] or not later)):
            notes[_PLACE + card] = LATER if later else BURIED
            buried |= (not later) << card
    return buried


@compiled
def _pair_facts(free: int, spare: int, facts: Numbers) -> int:
    """Also notes each pair's way to a place: its worst obstacle, and how many cards it takes."""
    found = 0
    for pair in range(25, -1, -1):
        one, other = facts[_PLACE + 2 * pair], facts[_PLACE + 2 * pair + 1]
        high, low = max(one, other), min(one, other)
        code = facts[_PAIRS + pair] = high * (high + 1) // 2 + low
        if high == GONE:
            continue
        facts[found] = _TWINS + pair // 2 * _PAIR + code
        found += 1
        way = 0 if spare > 0 else 4 * NO_WAY
        if pair < 24:
            facts[found] = _PARENTS + code * _PAIR + facts[_PAIRS + pair + 2]
            found += 1
            way = 0 if free >> 2 * pair & 1 else _way_through(facts, pair + 2)
        facts[_WAYS + pair] = way
    return found


@compiled
def _way_through(notes: Numbers, pair: int) -> int:
    places = 1 << notes[_PLACE + 2 * pair] | 1 << notes[_PLACE + 2 * pair + 1]
    if places & (1 << UP | 1 << NEAR | 1 << LATER):
        obstacle = CLEAR
    elif places >> BURIED & 1:
        obstacle = BY_BURIED
    elif places >> UNKNOWN & 1:
        obstacle = BY_TWO_UNKNOWN if places == 1 << UNKNOWN else BY_UNKNOWN
    else:
        return 4 * NO_WAY + 1
    way = notes[_WAYS + pair]
    return int(4 * max(obstacle, way >> 2) + min((way & 3) + 1, 3))


@compiled
def _card_facts(
    layout: Numbers,
    up: int,
    loose: int,
    bases: int,
    unknown: int,
    buried: int,
    facts: Numbers,
    found: int,
) -> int:
    """Of each card that has yet to leave the place where it was dealt."""
    left = ALL & ~(up | loose)
    while left:
        card = lowest(left)
        left &= left - 1
        place, way, rank = facts[_PLACE + card], facts[_WAYS + card // 2], card >> 2
        kind = layout[DEPTH + card] if place <= BASE else place + 2
        suit = whole_suit(suit_of(card))
        under = suit & (1 << card) - 1 & ~up
        rise = min(count(under & unknown), 2) * 9 + min(count(under & buried), 2) * 3
        rise += min(count(under & ~(unknown | buried)), 2)
        ease = 0 if rise == 0 else 1 if way == 0 else 2 if rise < 3 or way < 4 else 3
        ease += ease == 3 and rise >= 9 and way >= 8
        wanted = 2 * bool(bases & 3 << (card & ~1) >> 4) + bool(bases & other_color(1 << card) << 4)
        facts[_EASE + card], facts[_WANTED + card] = ease, wanted
        facts[found] = _WAY + (kind * 20 + way) * 9 + facts[_PLACE + (card ^ 1)]
        facts[found + 1] = _RISE + (kind * 27 + rise) * 4 + rank // 4
        facts[found + 2] = _RANK + (kind * 13 + rank) * 5 + way // 4
        facts[found + 3] = _NEED + (kind * 5 + ease) * 4 + wanted
        found += 4
    return found


@compiled
def _talon_facts(layout: Numbers, key: int, talon: int, facts: Numbers, found: int) -> int:
    """Of the known cards whose order matters."""
    left, drawn = (key & layout[ORDERED]) >> TALON_SHIFT, drawn_of(key)
    earlier = playable = number = 0
    while left:
        card = layout[TALON + lowest(left)]
        if not talon >> card & 1:  # the unseen stock begins
            break
        left &= left - 1
        number += 1
        ease, ahead = facts[_EASE + card], number >= drawn
        cover = layout[TALON + lowest(left)] if left else card
        cover = facts[_EASE + cover] if left and talon >> cover & 1 else 5
        packet = ((ease * 3 + number % 3) * 4 + min(playable, 3)) * 2 + ahead
        parents, below = 3 << (card & ~1) << 4 & talon, other_color(1 << card) >> 4 & talon
        order = (2 * bool(parents & earlier) + bool(parents & ~earlier)) * 3
        order += bool(below) + bool(below & earlier)
        order = ((order * 2 + (ease < 2)) * 2 + ahead) * 3 + recycles_of(key)
        distance = max(-6, min(number - drawn, 6)) + 6
        facts[found] = _PACKET + (packet * 6 + cover) * 2 + (facts[_WANTED + card] > 0)
        facts[found + 1] = _NUMBER + ((number - 1) * 5 + ease) * 2 + ahead
        facts[found + 2] = _DISTANCE + (distance * 5 + ease) * 3 + recycles_of(key)
        facts[found + 3] = _TALON_RANK + ((card >> 2) * 3 + number % 3) * 2 + ahead
        facts[found + 4] = _ORDER + order * 3 + number % 3
        found += 5
        earlier |= 1 << card
        playable += ease < 2 and facts[_PLACE + card] != BURIED
    return found
