"""What a move gives up, for a wrong try that has no certain cause. It reads no face-down card."""

from enum import StrEnum
from typing import NamedTuple

from games.engine import rules
from games.engine.cards import CARDS, KING, PARENTS, RANK, TWIN, Card
from games.engine.moves import FOUNDATION, Move
from games.engine.position import Position
from games.engine.steps import reachable


class Loss(StrEnum):
    HOLDER = "holder"  # a card that another may have to lie on
    PLACE = "place"  # the last one that another card could go to
    GROUPING = "grouping"  # of the stock, which brought a card to the top


class Cost(NamedTuple):
    loss: Loss
    other: Card


def cost_of(position: Position, move: Move) -> Cost | None:
    """Of a legal move."""
    if not move.card:
        return None
    after, card = rules.play(position, move)[0], move.card
    if move.place == FOUNDATION:
        loss, others = Loss.HOLDER, [each for each in CARDS if card in PARENTS[each]]
        is_left = any(up[-1:] == (TWIN[card],) for _, up in position.columns)
        others = [each for each in others if not after.is_up(each) and not is_left]
    else:
        loss = Loss.PLACE
        others = (
            [each for each in CARDS if RANK[each] == KING] if RANK[card] == KING else [TWIN[card]]
        )
        others = others if len(rules.accepting_columns(position, card)) == 1 else []
    if waiting := [each for each in others if each != card and _has_no_place_yet(position, each)]:
        return Cost(loss, min(waiting, key=lambda each: position.column_of(each) is None))
    if position.ruleset == (3, None) and (lost := _tops(position) - _tops(after) - {card}):
        return Cost(Loss.GROUPING, min(lost, key=lambda each: (RANK[each], each)))
    return None


def depth(position: Position, card: Card) -> int:
    """How many face-down cards it lies on directly."""
    return next((len(down) for down, up in position.columns if up[:1] == (card,)), 0)


def _has_no_place_yet(position: Position, card: Card) -> bool:
    if RANK[card] == 1:  # its foundation is always free
        return False
    if (index := position.column_of(card)) is None:
        return not position.is_up(card)
    hidden, cards = position.columns[index]
    return cards[0] == card and bool(hidden or RANK[card] != KING)


def _tops(position: Position) -> set[Card]:
    """The cards that a whole pass brings to the top."""
    return set(reachable(position._replace(stock=position.talon[::-1], waste=())))
