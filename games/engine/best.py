"""Where a tap sends a card, judged from visible cards only."""

from .cards import IS_RED, KING, RANK, Card
from .moves import BEST, COLUMN_INDEX, FOUNDATION, STOCK, IllegalMoveError, Move, Refusal
from .position import Position
from .rules import legal_moves, refusal_to_lift, stock_move


def is_safe(position: Position, card: Card) -> bool:
    """Whether no card in play could still want to lie on this one."""
    clubs, diamonds, hearts, spades = position.foundations
    other_color = min(clubs, spades) if IS_RED[card] else min(diamonds, hearts)
    return RANK[card] <= 2 or other_color >= RANK[card] - 1


def best_places(position: Position, legal: list[Move]) -> dict[Card, str]:
    """The place for each card that has one, given the position's legal moves."""
    options: dict[Card, list[str]] = {}
    for move in legal:
        if move.card and _is_worth_a_tap(position, move):
            options.setdefault(move.card, []).append(move.place)
    return {card: _choose(position, card, places) for card, places in options.items()}


def safe_cards(position: Position, legal: list[Move]) -> list[Card]:
    """The cards that can go up unasked. In Draw 3 the waste is left alone: it would regroup."""
    return [
        card
        for card, place in legal
        if place == FOUNDATION
        and is_safe(position, card)
        and (position.ruleset.draw == 1 or card not in position.waste)
    ]


def resolve(position: Position, move: Move) -> Move:
    """Turn `stock` and `6H>best` into the moves that they mean here."""
    if move == STOCK:
        return stock_move(position)
    if move.place != BEST:
        return move
    if place := best_places(position, legal_moves(position)).get(move.card):
        return Move(move.card, place)
    raise IllegalMoveError(move, refusal_to_lift(position, move.card) or Refusal.NO_PLACE)


def _is_worth_a_tap(position: Position, move: Move) -> bool:
    if position.is_up(move.card):
        return False
    if RANK[move.card] == KING and move.place != FOUNDATION:
        return move.card in position.waste or position.turns_a_card(move.card)
    return True


def _choose(position: Position, card: Card, places: list[str]) -> str:
    columns = [place for place in places if place != FOUNDATION]
    if FOUNDATION in places and (not columns or is_safe(position, card)):
        return FOUNDATION

    def harm(place: str) -> tuple[bool, bool]:
        # Of two twins, leave bare the one that can go up, above all if that turns a card.
        cards = position.columns[COLUMN_INDEX[place]].cards
        ready = bool(cards) and position.is_next_up(cards[-1])
        return ready and position.turns_a_card(cards[-1]), ready

    return min(columns, key=harm)
