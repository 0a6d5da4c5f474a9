"""Moves, and the reasons for refusing one."""

from enum import StrEnum
from typing import NamedTuple

from .cards import Card
from .position import COLUMNS

FOUNDATION = "f"
WASTE = "w"
BEST = "best"
COLUMN_PLACES = tuple(f"t{number}" for number in range(1, COLUMNS + 1))
COLUMN_INDEX = {place: index for index, place in enumerate(COLUMN_PLACES)}


class Move(NamedTuple):
    """A card and where it goes. A move of the stock has no card."""

    card: Card
    place: str

    def __str__(self) -> str:
        return f"{self.card}>{self.place}" if self.card else self.place


DRAW = Move("", "draw")
RECYCLE = Move("", "recycle")
STOCK = Move("", "stock")  # whichever of the two applies


class Refusal(StrEnum):
    FACE_DOWN = "face_down"  # the same for stock and columns, so it gives no clue
    COVERED = "covered"
    SAME_PILE = "same_pile"
    WRONG_COLOR = "wrong_color"
    WRONG_RANK = "wrong_rank"
    KING_ONLY = "king_only"
    FOUNDATION_ORDER = "foundation_order"
    NO_PLACE = "no_place"
    STOCK_EMPTY = "stock_empty"
    STOCK_NOT_EMPTY = "stock_not_empty"
    NOTHING_TO_DRAW = "nothing_to_draw"
    NO_PASSES_LEFT = "no_passes_left"
    ALREADY_WON = "already_won"


class IllegalMoveError(Exception):
    def __init__(self, move: Move, reason: Refusal) -> None:
        super().__init__(f"{move} is illegal: {reason}")
        self.move = move
        self.reason = reason
