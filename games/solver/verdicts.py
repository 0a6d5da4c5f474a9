"""The solver's answers. This module can be imported without Numba."""

from enum import StrEnum
from typing import NamedTuple

from games.engine.moves import Move


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


class Solution(NamedTuple):
    verdict: Verdict
    moves: list[Move]  # a win that the engine has replayed
    states: int


class Judgment(NamedTuple):
    """What became of a game's chances along a line of moves."""

    verdict: Verdict  # at its end
    deal_verdict: Verdict
    last_winnable: int | None  # the latest move count proved winnable
    losing_move: int | None  # the move after that, if it is proved to lose
    line: list[Move]  # a win from `last_winnable`
