"""Sets of cards as 52-bit masks.

Each rank has four bits, with twins side by side. The colors swap places from rank to rank, so the
pair that a card may lie on is four bits above its own.
"""

from games.engine.cards import CARDS, RANK, Card
from games.solver.compiled import compiled

ALL = (1 << 52) - 1
KINGS = 15 << 48
FIRST_TWINS = ALL // 3
_LOW_PAIRS = ALL // 5

SUIT_ORDER = "CSDH"
BIT = {
    card: 4 * (RANK[card] - 1) + (SUIT_ORDER.index(card[1]) ^ (2 * ((RANK[card] - 1) % 2)))
    for card in CARDS
}
CARD: dict[int, Card] = {bit: card for card, bit in BIT.items()}
_CLUBS = sum(1 << bit for card, bit in BIT.items() if card[1] == SUIT_ORDER[0])
_DIAMONDS = sum(1 << bit for card, bit in BIT.items() if card[1] == SUIT_ORDER[2])


@compiled
def suit_of(card: int) -> int:
    return (card ^ (card >> 1 & 2)) & 3


@compiled
def whole_suit(suit: int) -> int:
    return (_DIAMONDS if suit & 2 else _CLUBS) << (suit & 1)


@compiled
def other_color(cards: int) -> int:
    return (cards & _LOW_PAIRS) << 2 | (cards >> 2) & _LOW_PAIRS


@compiled
def twins(cards: int) -> int:
    return (cards & FIRST_TWINS) << 1 | (cards >> 1) & FIRST_TWINS


@compiled
def next_up(up: int) -> int:
    return (other_color(up) << 4 | 15) & ~up & ALL


@compiled
def safe(up: int) -> int:
    """Cards that never need to come back: the other color is within 2, the twin's suit within 3."""
    return (other_color(up & twins(up)) << 8 | 0xFF) & (twins(other_color(up)) << 12 | 0xFFF)


@compiled
def outnumber(these: int, those: int) -> int:
    """The pairs of twins in which `these` has more cards than `those`."""
    these_twins, those_twins = twins(these), twins(those)
    any_more = (these | these_twins) & ~(those | those_twins)
    return (any_more | these & these_twins & ~(those & those_twins)) & ALL
