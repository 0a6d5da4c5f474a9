"""From a deal number to a deck, and from a deck to the table."""

from collections.abc import Sequence
from hashlib import sha256

from .cards import CARDS, Card, Pile
from .position import COLUMNS, Column, Position
from .ruleset import Ruleset

LAST_DEAL = 999_999_999_999


def numbered_deck(number: int) -> Pile:
    """The deck of a deal number. Players share these numbers, so this never changes."""
    return tuple(sorted(CARDS, key=lambda card: sha256(f"{number}:{card}".encode()).digest()))


def deal(deck: Pile, ruleset: Ruleset) -> Position:
    cards = iter(deck)
    dealt: list[list[Card]] = [[] for _ in range(COLUMNS)]
    for row in range(COLUMNS):
        for column in dealt[row:]:
            column.append(next(cards))
    columns = tuple(Column(tuple(column[:-1]), (column[-1],)) for column in dealt)
    return Position(ruleset, tuple(cards)[::-1], (), (0, 0, 0, 0), columns)


def deck_of(columns: Sequence[Pile], stock: Pile) -> Pile:
    """The deck that deals these columns, and this stock in the order of drawing."""
    return (*(column[row] for row in range(COLUMNS) for column in columns[row:]), *stock)
