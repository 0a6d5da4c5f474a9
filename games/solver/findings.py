"""What a hint or an analysis has to tell. This module can be imported without Numba."""

from enum import StrEnum
from typing import NamedTuple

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


class Habit(StrEnum):
    """A kind of move that could have waited, and takes away what a later card needs."""

    IDLE_STOCK_CARD = "idle_stock_card"
    EARLY_COLUMN_MOVE = "early_column_move"


UNKNOWN_CAUSE = "unknown"


class Cause(NamedTuple):
    why: Why
    card: Card = ""  # that was moved, turned or drawn
    other: Card = ""  # that it got in the way of
    freed: Card = ""  # that could have moved, had the other been played
    is_likely: bool = False  # found on sampled deals, and not by a plan that fails
    habit: str = ""

    @property
    def reason(self) -> Why:
        """As the API's `reason`, which names only what spoiled a plan for certain."""
        return Why.WEAKER_MOVE if self.is_likely or self.habit else self.why

    @property
    def name(self) -> str:
        return self.habit or name_of(self.why)


def name_of(reason: str) -> str:
    return UNKNOWN_CAUSE if reason == Why.WEAKER_MOVE else str(reason)


class Advice(NamedTuple):
    reason: Reason
    plan: tuple[Move, ...] = ()  # the hinted move, and those that it leads to. Empty if stuck
    tempting: Move | None = None  # a move that should wait
    waiting: Cause | None = None  # why it should
    is_simple: bool = False  # the engine's own, with no solver

    @property
    def move(self) -> Move | None:
        return self.plan[0] if self.plan else None

    @property
    def named_moves(self) -> tuple[Move, ...]:
        """As far as the first card move, which is what the player is told to do."""
        cards = (at for at, move in enumerate(self.plan, 1) if move.card)
        return self.plan[: next(cards, 1)]


class Moment(NamedTuple):
    move: int  # from 1. Leaving the game is one more than the last
    kind: Kind
    before: float
    after: float
    cause: Cause
    better: tuple[Move, ...] = ()
    plan: tuple[Move, ...] = ()  # the better moves, and on as far as their point


class Analysis(NamedTuple):
    chances: list[float]
    moments: list[Moment]
    accuracy: int
    # These two alone come from seeing every card.
    deal_verdict: Verdict
    losing_move: int | None
    has_decisions: bool | None = None  # whether enough of the player's own moves mattered
    chance_lost: float | None = None  # by their own play. None if too much of it was advised


class Try(NamedTuple):
    """A move that decides a drill, for better or worse."""

    moves: tuple[Move, ...]  # with the draws that lead to it
    chance: float
    cause: Cause | None = None  # None if it is right


class Drill(NamedTuple):
    """A position's tries. Any other legal move leaves the choice still to be made."""

    plan: tuple[Move, ...]  # the first try, and what it leads to
    tries: list[Try]  # the best first
    played: Move | None = None  # the mistake that it was made from
