"""A card's move, whatever draws or hop it takes, and whichever twin it goes to."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .cards import KING, RANK, Card
from .moves import COLUMN_INDEX, FOUNDATION, Move
from .position import Position
from .rules import accepting_columns, play_unchecked, replay
from .steps import Step, reachable, step_up

UNKNOWN = "??"  # stands in for a card that has just turned. Nothing lies on it


class Action(NamedTuple):
    """A card goes to its foundation, or to any column that takes it."""

    card: Card
    up: bool


def action_of(move: Move) -> Action:
    return Action(move.card, move.place == FOUNDATION)


def is_reversible(position: Position, action: Action) -> bool:
    return position.is_up(action.card) or (action.up and is_loose(position, action.card))


def is_loose(position: Position, card: Card) -> bool:
    if (index := position.column_of(card)) is None:
        return False
    hidden, cards = position.columns[index]
    return cards[0] != card or (RANK[card] == KING and not hidden)


def step_for(position: Position, action: Action, leaving: list[Card] | None = None) -> Step | None:
    """The moves that carry an action out now, if any do. `leaving` lists who goes up when."""
    card, up = action
    draws = reachable(position).get(card) if card in position.talon else ()
    if draws is None or (up and not position.is_next_up(card)):
        return None
    if up:
        return (
            Step(Move(card, FOUNDATION), draws)
            if card in position.talon
            else step_up(position, card)
        )
    is_liftable = card in (*position.talon, *position.foundation_tops())
    if not is_liftable and position.column_of(card) is None:
        return None

    def stay(place: str) -> int:
        # Covering the twin that stays longer saves a hop later.
        cards = position.columns[COLUMN_INDEX[place]].cards
        return leaving.index(cards[-1]) if leaving and cards and cards[-1] in leaving else 99

    places = accepting_columns(position, card)
    return Step(Move(card, max(places, key=stay)), draws) if places else None


def play_blindly(position: Position, move: Move) -> Position:
    """After a legal move, with no use to be made of the card that it turns."""
    after, (_, source, turned) = play_unchecked(position, move)
    if not (move.card and turned):
        return after
    index = COLUMN_INDEX[source]
    return after.with_column(index, after.columns[index]._replace(cards=(UNKNOWN,)))


def steps_from(position: Position, moves: Iterable[Move]) -> Iterator[Step]:
    """Those of another line's card moves that can be made from here, in their order."""
    for move in moves:
        if move.card and (step := step_for(position, action_of(move))):
            position = play_blindly(replay(position, step.lead_in), step.move)
            yield step


def still_possible(position: Position, moves: Iterable[Move]) -> set[Action]:
    return {action_of(step.move) for step in steps_from(position, moves)}
