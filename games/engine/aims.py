"""What a move is for: the face-down card that it helps to turn, or the card that it lets in."""

from enum import StrEnum
from typing import NamedTuple

from .cards import KING, PARENTS, RANK, SUIT, Card, card_of
from .moves import FOUNDATION, Move
from .position import Position
from .steps import Step, reachable, tableau_steps, take, talon_steps


class Purpose(StrEnum):
    MAKES_PLACE = "makes_place"  # for a card that lies on face-down ones
    LEADS_TO = "leads_to"  # that card's move, by way of other cards
    CLEARS = "clears"  # a column, by letting its last cards move
    REGROUPS = "regroups"  # the stock, so that a card that can be played comes to the top


class Aim(NamedTuple):
    purpose: Purpose
    card: Card


def aim_of(position: Position, move: Move) -> Aim | None:
    """Of a legal move from the waste or a foundation. It reads no face-down column card."""
    position = position.in_sight
    after, free = take(position, Step(move)), _movable_bases(position)
    if card := _freed(after, move, free):
        return aim_at(position, move, card)
    before = reachable(position)
    newcomers = (step.move.card for step in talon_steps(after) if step.move.card not in before)
    regrouped = next(newcomers, None) if position.ruleset.draw == 3 else None
    return Aim(Purpose.REGROUPS, regrouped) if regrouped else None


def aim_at(position: Position, move: Move, base: Card) -> Aim:
    """Given that the move helps to free a column's lowest face-up card."""
    if not position.turns_a_card(base):
        return Aim(Purpose.CLEARS, base)
    is_direct = move.place != FOUNDATION and move.card in PARENTS[base]
    return Aim(Purpose.MAKES_PLACE if is_direct else Purpose.LEADS_TO, base)


def _movable_bases(position: Position) -> list[Card]:
    """The cards whose move would turn another or clear a column, from the deepest column first."""
    cards = {step.move.card for step in tableau_steps(position)}
    deepest = sorted(position.columns, key=lambda column: -len(column.hidden))
    return [up[0] for _, up in deepest if up and up[0] in cards]


def _freed(position: Position, move: Move, free: list[Card]) -> Card | None:
    """The first such card that can follow the move just made, with the talon's cards between."""

    def follows(card: Card) -> bool:
        if move.place == FOUNDATION:
            return RANK[move.card] < KING and card == card_of(RANK[move.card] + 1, SUIT[move.card])
        return move.card in PARENTS[card]

    if found := [card for card in _movable_bases(position) if follows(card) and card not in free]:
        return found[0]
    for step in talon_steps(position):
        goes_on = follows(step.move.card) and (step.move.place == FOUNDATION) == (
            move.place == FOUNDATION
        )
        if goes_on and (card := _freed(take(position, step), step.move, free)):
            return card
    return None
