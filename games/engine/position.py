"""Where every card lies."""

from collections.abc import Iterator
from typing import NamedTuple

from .cards import CARDS, RANK, SUIT, Card, Pile, card_of
from .ruleset import Ruleset

COLUMNS = 7


class Column(NamedTuple):
    hidden: Pile
    cards: Pile


class Position(NamedTuple):
    ruleset: Ruleset
    stock: Pile
    waste: Pile
    foundations: tuple[int, ...]  # heights, in the order of SUITS
    columns: tuple[Column, ...]
    recycles: int = 0  # counted only under a limit, since otherwise they change nothing

    @property
    def recycles_left(self) -> int | None:
        return self.ruleset.passes and self.ruleset.passes - 1 - self.recycles

    @property
    def stock_is_unseen(self) -> bool:
        """Under a limit, nobody can turn through the stock just to learn its order."""
        return bool(self.ruleset.passes and self.stock and not self.recycles)

    @property
    def in_sight(self) -> "Position":
        """Without a stock that is unseen, and so with no card to come."""
        if self.stock_is_unseen:
            return self._replace(stock=(), ruleset=Ruleset(self.ruleset.draw, 1))
        return self

    @property
    def cards_up(self) -> int:
        return sum(self.foundations)

    @property
    def won(self) -> bool:
        return self.cards_up == len(CARDS)

    @property
    def hidden_count(self) -> int:
        return sum(len(column.hidden) for column in self.columns)

    @property
    def talon(self) -> Pile:
        """Waste and stock in the order of a pass, which drawing never changes."""
        return self.waste + self.stock[::-1]

    def foundation_tops(self) -> Iterator[Card]:
        return (card_of(height, suit) for suit, height in enumerate(self.foundations) if height)

    def is_up(self, card: Card) -> bool:
        """Whether the card is on its foundation."""
        return RANK[card] <= self.foundations[SUIT[card]]

    def is_next_up(self, card: Card) -> bool:
        return RANK[card] == self.foundations[SUIT[card]] + 1

    def column_of(self, card: Card) -> int | None:
        """The index of the column where the card lies face up."""
        for index, column in enumerate(self.columns):
            if card in column.cards:
                return index
        return None

    def turns_a_card(self, card: Card) -> bool:
        """Whether moving the card away uncovers a face-down one."""
        return any(column.hidden and column.cards[0] == card for column in self.columns)

    def with_column(self, index: int, column: Column) -> "Position":
        return self._replace(columns=(*self.columns[:index], column, *self.columns[index + 1 :]))
