"""A claim, and what it is checked against."""

from collections.abc import Callable, Mapping
from enum import StrEnum, auto
from typing import NamedTuple

from games.engine.cards import Card
from games.engine.moves import Move
from games.engine.position import Position


class Says(StrEnum):
    # What a plan does first.
    SEND_UP = auto()
    PUT_ON = auto()
    FILL_COLUMN = auto()
    BRING_DOWN = auto()
    DRAW = auto()
    DRAW_FOR_A_CARD = auto()
    DRAW_BLINDLY = auto()
    RECYCLE = auto()
    DRAW_TO_SEND = auto()
    DRAW_TO_PLAY = auto()
    # What its first card move is good for.
    TURNS_CARD = auto()
    CLEARS_COLUMN = auto()
    IS_SAFE = auto()
    BARES = auto()
    HOLDS = auto()
    LETS_DOWN = auto()
    MAKES_PLACE = auto()
    LEADS_TO_TURN = auto()
    LEADS_TO_SPACE = auto()
    BRINGS_UP = auto()
    # What another move gives up.
    TOOK_PLACE_TO_TURN = auto()
    TOOK_PLACE_TO_CLEAR = auto()
    TOOK_STOCK_PLACE = auto()
    TOOK_HIDDEN_PLACE = auto()
    TOOK_COLUMN = auto()
    TOOK_COLUMN_TO_FREE = auto()
    TOOK_HIDDEN_COLUMN = auto()
    LAY_DEEPER = auto()
    WOULD_BRING_UP = auto()
    WENT_UP_NEEDED = auto()
    WENT_UP = auto()
    BURIED_NEEDED = auto()
    BURIED = auto()
    COVERED_NEEDED = auto()
    COVERED = auto()
    REGROUPED = auto()
    LEFT_OUT_OF_REACH = auto()
    SHIFTED = auto()
    PASSED_NEEDED = auto()
    PASSED = auto()
    COULD_WAIT = auto()
    FREED_NOTHING = auto()
    EMPTIED_FOR_NO_KING = auto()


class Claim(NamedTuple):
    says: Says
    card: Card = ""
    other: Card = ""
    freed: Card = ""


class Scene(NamedTuple):
    position: Position  # blindfolded, so that no claim can rest on a card that nobody has seen
    plan: tuple[Move, ...]  # the advised line
    move: Move | None = None  # one that is made instead


Checks = Mapping[Says, Callable[[Scene, Claim], object]]


def first_true(checks: Checks, scene: Scene, *claims: Claim) -> list[Claim]:
    """The first of these that holds, or none. Give the plainer ones last."""
    return next(([claim] for claim in claims if checks[claim.says](scene, claim)), [])
