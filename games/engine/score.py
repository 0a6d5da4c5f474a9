"""Scores. They follow from the line as it stands, so Undo restores them."""

from .moves import COLUMN_INDEX, FOUNDATION, RECYCLE, WASTE
from .position import Position
from .rules import Played

VEGAS_STAKE = 52
FREE_RECYCLES_IN_DRAW_3 = 3
SHORTEST_BONUS_SECONDS = 30


def points(played: Played, standard: int, draw: int, recycles: int) -> int:
    """What a move adds to a standard score, after that many recycles. It stops at 0."""
    move, source, turned = played
    if move == RECYCLE:
        worth = -100 if draw == 1 else -20 if recycles >= FREE_RECYCLES_IN_DRAW_3 else 0
    elif move.place == FOUNDATION:
        worth = 10
    else:
        worth = {WASTE: 5, FOUNDATION: -15}.get(source, 0)
    return max(worth + (5 * turned if source in COLUMN_INDEX else 0), -standard)


def vegas(position: Position) -> int:
    return 5 * position.cards_up - VEGAS_STAKE


def bonus(elapsed_ms: int) -> int:
    """For a win in this time."""
    seconds = elapsed_ms // 1000
    return 700_000 // seconds if seconds >= SHORTEST_BONUS_SECONDS else 0
