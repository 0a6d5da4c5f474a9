"""Moves as a search sees them: a step is one card's move with the moves that prepare it.

Two facts keep searches small. A run can hop between twins and back, so which twin it lies on
does not matter. And any card that drawing can bring to the top of the waste is playable now,
at the price of the draws.
"""

from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from .cards import KING, RANK, TWIN, Card, card_of
from .moves import COLUMN_PLACES, DRAW, FOUNDATION, RECYCLE, Move
from .position import Position
from .rules import accepting_columns, play_unchecked


class Step(NamedTuple):
    move: Move
    lead_in: tuple[Move, ...] = ()  # draws, or the hop that bares the card

    @property
    def moves(self) -> tuple[Move, ...]:
        return (*self.lead_in, self.move)


def take(position: Position, step: Step) -> Position:
    for move in step.moves:
        position, _ = play_unchecked(position, move)
    return position


def tableau_key(position: Position) -> Hashable:
    """With the talon and the count of face-down cards, it tells positions apart, up to hops."""
    bases = frozenset(column.cards[0] for column in position.columns if column.cards)
    return position.foundations, bases


def reachable(position: Position) -> dict[Card, tuple[Move, ...]]:
    """The cards that drawing can bring to the top of the waste, nearest first, with the draws."""
    talon, drawn = position.talon, len(position.waste)
    found: dict[Card, tuple[Move, ...]] = {}
    draws: tuple[Move, ...] = ()
    seen = set()
    while drawn not in seen:
        seen.add(drawn)
        if drawn:
            found[talon[drawn - 1]] = draws
        if drawn < len(talon):
            drawn, draws = min(drawn + position.ruleset.draw, len(talon)), (*draws, DRAW)
        elif position.recycles_left != 0:
            drawn, draws = 0, (*draws, RECYCLE)
    return found


def talon_steps(position: Position) -> Iterator[Step]:
    for card, draws in reachable(position).items():
        if position.is_next_up(card):
            yield Step(Move(card, FOUNDATION), draws)
        for place in accepting_columns(position, card)[:1]:
            yield Step(Move(card, place), draws)


def tableau_steps(position: Position) -> Iterator[Step]:
    """The steps that leave the talon alone, in an order that hops do not change."""
    yield from steps_up(position)
    for hidden, cards in position.columns:
        if cards and (hidden or RANK[cards[0]] != KING):
            for place in accepting_columns(position, cards[0])[:1]:
                yield Step(Move(cards[0], place))
    # A card comes down only to carry another, so some card in play must be lower.
    lowest_in_play = min(position.foundations) + 1
    for card in position.foundation_tops():
        if RANK[card] > lowest_in_play:
            for place in accepting_columns(position, card)[:1]:
                yield Step(Move(card, place))


def steps_up(position: Position) -> Iterator[Step]:
    """The steps from a column to a foundation."""
    for suit, height in enumerate(position.foundations):
        if height < KING and (step := step_up(position, card_of(height + 1, suit))):
            yield step


def step_up(position: Position, card: Card) -> Step | None:
    """How a column's card gets to its foundation, if it is bare or can be bared."""
    if (index := position.column_of(card)) is None:
        return None
    cards = position.columns[index].cards
    if cards[-1] == card:
        return Step(Move(card, FOUNDATION))
    for place, column in zip(COLUMN_PLACES, position.columns, strict=True):
        if column.cards[-1:] == (TWIN[card],):
            return Step(Move(card, FOUNDATION), (Move(cards[cards.index(card) + 1], place),))
    return None


def moves_of(steps: Iterable[Step]) -> tuple[Move, ...]:
    return tuple(move for step in steps for move in step.moves)
