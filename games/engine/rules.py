"""Which moves are legal, what they do, and how they are taken back."""

from collections.abc import Iterable
from typing import NamedTuple

from .cards import CHILDREN, IS_RED, KING, KINGS, PARENTS, RANK, SUIT, Card, Pile
from .moves import (
    COLUMN_INDEX,
    COLUMN_PLACES,
    DRAW,
    FOUNDATION,
    RECYCLE,
    WASTE,
    IllegalMoveError,
    Move,
    Refusal,
)
from .position import Column, Position


class Played(NamedTuple):
    """A move with all that is needed to take it back without replaying the game."""

    move: Move
    source: str  # the pile that the card left; empty for a move of the stock
    turned: int  # how many cards the move turned face up


def accepting_columns(position: Position, card: Card) -> list[str]:
    parents, is_king = PARENTS[card], RANK[card] == KING
    return [
        place
        for place, (_, cards) in zip(COLUMN_PLACES, position.columns, strict=True)
        if (cards[-1] in parents if cards else is_king)
    ]


def stock_move(position: Position) -> Move:
    """What a tap on the stock means."""
    return DRAW if position.stock else RECYCLE


def legal_moves(position: Position) -> list[Move]:
    """Every legal move, pointless ones included."""
    if position.won:
        return []
    can_turn = position.stock or (position.waste and position.recycles_left != 0)
    moves = [stock_move(position)] if can_turn else []
    places: dict[Card, list[str]] = {}  # from the columns' side, since few cards have a place
    for place, (_, cards) in zip(COLUMN_PLACES, position.columns, strict=True):
        for card in CHILDREN[cards[-1]] if cards else KINGS:
            places.setdefault(card, []).append(place)
    for run in (position.waste[-1:], *(column.cards for column in position.columns)):
        if run and position.is_next_up(run[-1]):
            moves.append(Move(run[-1], FOUNDATION))
        moves += [Move(card, to) for card in run if card in places for to in places[card]]
    tops = position.foundation_tops()
    return moves + [Move(card, to) for card in tops if card in places for to in places[card]]


def source_of(position: Position, card: Card) -> str | None:
    """The pile where the card lies face up."""
    if (index := position.column_of(card)) is not None:
        return COLUMN_PLACES[index]
    if card in position.waste:
        return WASTE
    return FOUNDATION if position.is_up(card) else None


def refusal_to_lift(position: Position, card: Card) -> Refusal | None:
    source = source_of(position, card)
    if source is None:
        return Refusal.FACE_DOWN
    if source in COLUMN_INDEX or card in (*position.waste[-1:], *position.foundation_tops()):
        return None
    return Refusal.COVERED


def refusal(position: Position, move: Move) -> Refusal | None:
    """Why the move is illegal, or None if it is legal."""
    if position.won:
        return Refusal.ALREADY_WON
    if not move.card:
        return _stock_refusal(position, move)
    if reason := refusal_to_lift(position, move.card):
        return reason
    source = source_of(position, move.card)
    if source == move.place:
        return Refusal.SAME_PILE
    if move.place != FOUNDATION:
        return _column_refusal(position.columns[COLUMN_INDEX[move.place]].cards, move.card)
    if source in COLUMN_INDEX and position.columns[COLUMN_INDEX[source]].cards[-1] != move.card:
        return Refusal.COVERED
    return None if position.is_next_up(move.card) else Refusal.FOUNDATION_ORDER


def _stock_refusal(position: Position, move: Move) -> Refusal | None:
    if not position.stock and not position.waste:
        return Refusal.NOTHING_TO_DRAW
    if not position.stock and position.recycles_left == 0:
        return Refusal.NO_PASSES_LEFT
    if move == stock_move(position):
        return None
    return Refusal.STOCK_NOT_EMPTY if position.stock else Refusal.STOCK_EMPTY


def _column_refusal(cards: Pile, card: Card) -> Refusal | None:
    if not cards:
        return None if RANK[card] == KING else Refusal.KING_ONLY
    if RANK[cards[-1]] != RANK[card] + 1:
        return Refusal.WRONG_RANK
    return Refusal.WRONG_COLOR if IS_RED[cards[-1]] == IS_RED[card] else None


def play(position: Position, move: Move) -> tuple[Position, Played]:
    """Make a move, or raise IllegalMoveError."""
    if reason := refusal(position, move):
        raise IllegalMoveError(move, reason)
    return play_unchecked(position, move)


def play_unchecked(position: Position, move: Move) -> tuple[Position, Played]:
    """Make a move that is known to be legal."""
    stock, waste = position.stock, position.waste
    if move == DRAW:
        packet = stock[-position.ruleset.draw :][::-1]
        position = position._replace(stock=stock[: -position.ruleset.draw], waste=waste + packet)
        return position, Played(move, "", len(packet))
    if move == RECYCLE:
        recycles = position.recycles + bool(position.ruleset.passes)
        turned_over = position._replace(stock=waste[::-1], waste=(), recycles=recycles)
        return turned_over, Played(move, "", 0)

    source = source_of(position, move.card) or ""
    position = _carry(position, move.card, source, move.place)
    if source in COLUMN_INDEX:
        hidden, cards = position.columns[COLUMN_INDEX[source]]
        if hidden and not cards:
            turned = Column(hidden[:-1], hidden[-1:])
            return position.with_column(COLUMN_INDEX[source], turned), Played(move, source, 1)
    return position, Played(move, source, 0)


def take_back(position: Position, played: Played) -> Position:
    """The position before the latest move."""
    move, source, turned = played
    stock, waste = position.stock, position.waste
    if move == DRAW:
        return position._replace(stock=stock + waste[-turned:][::-1], waste=waste[:-turned])
    if move == RECYCLE:
        recycles = position.recycles - bool(position.ruleset.passes)
        return position._replace(stock=(), waste=stock[::-1], recycles=recycles)
    if turned:
        hidden, cards = position.columns[COLUMN_INDEX[source]]
        position = position.with_column(COLUMN_INDEX[source], Column(hidden + cards, ()))
    return _carry(position, move.card, move.place, source)


def replay(position: Position, moves: Iterable[Move]) -> Position:
    for move in moves:
        position, _ = play(position, move)
    return position


def _carry(position: Position, card: Card, source: str, target: str) -> Position:
    """Move a card and all that lies on it, turning nothing."""
    ruleset, stock, waste = position[:3]
    heights, columns = list(position.foundations), list(position.columns)
    run: Pile = (card,)
    if source == WASTE:
        waste = waste[:-1]
    elif source == FOUNDATION:
        heights[SUIT[card]] -= 1
    else:
        hidden, cards = columns[COLUMN_INDEX[source]]
        cut = cards.index(card)
        run, columns[COLUMN_INDEX[source]] = cards[cut:], Column(hidden, cards[:cut])
    if target == WASTE:
        waste += run
    elif target == FOUNDATION:
        heights[SUIT[card]] += 1
    else:
        hidden, cards = columns[COLUMN_INDEX[target]]
        columns[COLUMN_INDEX[target]] = Column(hidden, cards + run)
    return Position(ruleset, stock, waste, tuple(heights), tuple(columns), position.recycles)
