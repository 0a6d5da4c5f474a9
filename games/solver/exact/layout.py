"""A position as one number, its key, read with the help of the layout that it came from.

| bits  | hold                                                                  |
| 0-15  | the foundations' heights                                              |
| 16-32 | for each column, how many of its cards have never moved               |
| 33-56 | which of the talon's cards remain                                     |
| 57-61 | how many of those are in the waste                                    |
| 62-63 | how often the waste has been turned over, under a limit               |

Every other card is loose: face up in some column, on a twin that could carry it. The lowest face-up
card of a column, which has never moved, is its base. A king with nothing under it counts as loose.
"""

from games.engine.cards import KING, RANK, SUITS
from games.engine.position import Position
from games.solver.compiled import Numbers, compiled, count, lowest, numbers

from .masks import ALL, BIT, SUIT_ORDER, whole_suit

COLUMN_SHIFTS = (16, 17, 19, 21, 24, 27, 30, 33)
TALON_SHIFT = 33
TALON_BITS = (1 << 24) - 1
WASTE_SHIFT = 57
WITHOUT_WASTE = (1 << WASTE_SHIFT) - 1
RECYCLES_SHIFT = 62

# A layout is one array, with these parts:
WEIGHT = 0  # by card: what leaves the key when the card leaves its dealt place
BELOW = 52  # by card: the card under it, or -1
TALON = 104  # the talon's cards in order
COLUMNS = 128  # by column and height: the cards of that column, as a mask
BASES = 184  # by column and height: its base, as a mask
DEPTH = 240  # by card: how many lie under it
DRAW = 292
STYLE = 293
RESERVE = 294  # the talon cards that are always within reach, as a mask
ORDERED = 295  # the other talon cards, as bits of a key
PASSES = 296  # 0 is unlimited
BLIND = 297  # whether the stock is unknown until it has been drawn
SIZE = 298

# Styles. Proving takes every shortcut that keeps some win.
PROVING = 0
COUNTING_DRAWS = 1  # the talon is played card by card, and the waste's size is kept exact


def lay_out(position: Position, style: int = PROVING, ordered: int = 24) -> tuple[Numbers, int]:
    """The layout and the key. A column holds no more face-down cards than it was dealt.

    Talon cards after the first `ordered` form a reserve, to be played in any order. That is just
    how unlimited Draw 1 works. Elsewhere it is an easier game, which can prove the real one lost.
    """
    if position.ruleset == (1, None) and style == PROVING:
        ordered = 0
    ordered = min(ordered, len(position.talon))
    layout = numbers(SIZE)
    layout[RESERVE] = sum(1 << BIT[name] for name in position.talon[ordered:])
    layout[ORDERED] = (1 << ordered) - 1 << TALON_SHIFT
    layout[DRAW], layout[STYLE], layout[PASSES] = (
        position.ruleset.draw,
        style,
        position.ruleset.passes or 0,
    )
    key = sum(position.foundations[SUITS.index(s)] << 4 * at for at, s in enumerate(SUIT_ORDER))
    for index, (hidden, cards) in enumerate(position.columns):
        if hidden or (cards and RANK[cards[0]] != KING):
            unmoved = [BIT[card] for card in (*hidden, cards[0])]
            key += len(unmoved) << COLUMN_SHIFTS[index]
            for height, card in enumerate(unmoved):
                put(layout, index, height, card)
    for at, name in enumerate(position.talon):
        layout[TALON + at] = BIT[name]
        layout[WEIGHT + BIT[name]] = 1 << TALON_SHIFT + at
        key += 1 << TALON_SHIFT + at
    drawn = waste_size(layout, min(len(position.waste), ordered), ordered)
    return layout, with_place(key, drawn, position.recycles)


def lay_out_blindly(position: Position) -> tuple[Numbers, int]:
    """The same, for a player who does not know an unseen stock's order."""
    layout, key = lay_out(position)
    layout[BLIND] = bool(position.ruleset.passes)
    return layout, key


@compiled
def with_place(key: int, drawn: int, recycles: int) -> int:
    """The key at another place in the talon."""
    return key & WITHOUT_WASTE | drawn << WASTE_SHIFT | recycles << RECYCLES_SHIFT


@compiled
def drawn_of(key: int) -> int:
    return key >> WASTE_SHIFT & 31


@compiled
def recycles_of(key: int) -> int:
    return key >> RECYCLES_SHIFT & 3


@compiled
def after_a_draw(layout: Numbers, key: int) -> int:
    drawn = min(drawn_of(key) + layout[DRAW], count(key & layout[ORDERED]))
    return with_place(key, drawn, recycles_of(key))


@compiled
def is_ahead(layout: Numbers, drawn: int, number: int, size: int) -> bool:
    """Whether drawing makes the waste this large before it is next turned over."""
    return number >= drawn and (layout[DRAW] == 1 or (number - drawn) % 3 == 0 or number == size)


@compiled
def unseen_stock(layout: Numbers, key: int) -> int:
    """The stock's cards, if the player cannot know their order."""
    cards = 0
    if layout[BLIND] and not recycles_of(key):
        left = (key & layout[ORDERED]) >> TALON_SHIFT
        for number in range(count(left)):
            cards |= (number >= drawn_of(key)) << layout[TALON + lowest(left)]
            left &= left - 1
    return cards


@compiled
def put(layout: Numbers, column: int, height: int, card: int) -> None:
    """Deal a card. A column is dealt from the bottom up."""
    at = 8 * column + height
    layout[WEIGHT + card] = 1 << COLUMN_SHIFTS[column]
    layout[BELOW + card] = lowest(layout[BASES + at]) if height else -1
    layout[DEPTH + card] = height
    layout[COLUMNS + at + 1] = layout[COLUMNS + at] | 1 << card
    layout[BASES + at + 1] = 1 << card


@compiled
def height_of(key: int, column: int) -> int:
    return (key & (1 << COLUMN_SHIFTS[column + 1]) - 1) >> COLUMN_SHIFTS[column]


@compiled
def waste_size(layout: Numbers, drawn: int, size: int) -> int:
    """The size to keep in a key: all those that reach the same cards count as 0."""
    if layout[STYLE] == PROVING and not layout[PASSES] and (drawn % 3 == 0 or drawn == size):
        return 0
    return drawn


@compiled
def unpack(layout: Numbers, key: int) -> tuple[int, int, int, int]:
    """The cards that are up, loose, bases, and in the talon."""
    up = unmoved = bases = talon = 0
    for suit in range(4):
        up |= whole_suit(suit) & (1 << 4 * (key >> 4 * suit & 15)) - 1
    for column in range(7):
        at = 8 * column + height_of(key, column)
        unmoved |= layout[COLUMNS + at]
        bases |= layout[BASES + at]
    left = key >> TALON_SHIFT & TALON_BITS
    while left:
        talon |= 1 << layout[TALON + lowest(left)]
        left &= left - 1
    return up, ALL & ~(up | unmoved | talon), bases, talon
