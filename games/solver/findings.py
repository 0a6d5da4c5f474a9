"""What a hint or an analysis has to tell. This module can be imported without Numba."""

from enum import StrEnum
from typing import NamedTuple

from games.engine.aims import Aim
from games.engine.cards import Card
from games.engine.hint import Reason
from games.engine.moves import Move

from .verdicts import Verdict


class Kind(StrEnum):
    MISTAKE = "mistake"
    UNLUCKY = "unlucky"
    LUCKY = "lucky"


class Why(StrEnum):
    BLOCKS_STOCK_CARD = "blocks_stock_card"
    WRONG_TWIN = "wrong_twin"
    WRONG_KING = "wrong_king"
    UP_TOO_SOON = "up_too_soon"
    COVERS_CARD = "covers_card"
    REGROUPS_STOCK = "regroups_stock"
    PASSED_OVER = "passed_over"
    LEFT_GAME = "left_game"
    WEAKER_MOVE = "weaker_move"  # no cause is certain
    TURNED_CARD = "turned_card"
    DRAWN_CARD = "drawn_card"


class Cause(NamedTuple):
    why: Why
    card: Card = ""  # that was moved, turned or drawn
    other: Card = ""  # that it got in the way of
    freed: Card = ""  # from face-down cards, had the other been played


class Advice(NamedTuple):
    move: Move | None
    reason: Reason
    target: Move | None = None  # the card move that a draw or a first step is heading for
    aim: Aim | None = None  # of the target after a draw, or else of the move
    waiting: Cause | None = None  # why a tempting move should wait


class Moment(NamedTuple):
    move: int  # from 1. Leaving the game is one more than the last
    kind: Kind
    before: float
    after: float
    cause: Cause
    better: tuple[Move, ...] = ()


class Analysis(NamedTuple):
    chances: list[float]
    moments: list[Moment]
    accuracy: int
    # These two alone come from seeing every card.
    deal_verdict: Verdict
    losing_move: int | None


class Try(NamedTuple):
    """A move that decides a drill, for better or worse."""

    moves: tuple[Move, ...]  # with the draws that lead to it
    chance: float
    cause: Cause | None = None  # None if it is right


class Drill(NamedTuple):
    """A position's tries. Any other legal move leaves the choice still to be made."""

    advice: Advice  # for the first try
    tries: list[Try]  # the best first
