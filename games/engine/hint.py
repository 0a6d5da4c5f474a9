"""A useful move and the reason for it, or the truth that there is none.

Turning a card and playing from the waste cannot be undone by other moves: call them gains. A hint
starts the shortest way to a gain or, when there is none, to the highest foundations within reach.
Either way gets shorter as it is followed, so hints never go in a circle. The search stops at the
first gain, so it never looks at a face-down column card.
"""

from enum import StrEnum
from typing import NamedTuple

from .best import is_safe
from .moves import DRAW, FOUNDATION, RECYCLE, Move
from .position import Position
from .steps import Step, steps_up, tableau_key, tableau_steps, take, talon_steps


class Reason(StrEnum):
    SAFE_FOUNDATION = "safe_foundation"
    FOUNDATION = "foundation"
    TURNS_CARD = "turns_card"
    OPENS_MOVE = "opens_move"
    PLAYS_WASTE = "plays_waste"
    EMPTIES_COLUMN = "empties_column"
    FREES_CARD = "frees_card"
    TAKES_BACK = "takes_back"
    DRAW = "draw"
    RECYCLE = "recycle"
    STUCK = "stuck"


class Hint(NamedTuple):
    move: Move | None
    reason: Reason


def hint(position: Position) -> Hint:
    if position.stock_is_unseen:
        # Only what is on the table can be known, so a draw is always worth a try.
        position = position.in_sight
        otherwise = Hint(DRAW, Reason.DRAW)
    else:
        otherwise = Hint(None, Reason.STUCK)
    step = next_step(position)
    return explain(position, step) if step else otherwise


def plan(position: Position) -> tuple[Move, ...]:
    """The hinted move, and the card move that it leads to if it is a draw or a hop."""
    step = next_step(position.in_sight)
    return step.moves if step else (DRAW,) * position.stock_is_unseen


def next_step(start: Position) -> Step | None:
    """None if no moves can turn a card, play from the waste or raise the foundations' total."""
    gains = _gains(start)
    if gains or not (start.talon or start.hidden_count):
        # Nothing can lie on a safe card, so sending it up first spoils no gain.
        safe = (s for s in steps_up(start) if not s.lead_in and is_safe(start, s.move.card))
        return next(safe, None) or max(gains, key=lambda s: _worth(start, s), default=None)

    seen = {tableau_key(start)}
    queue: list[tuple[Position, Step | None]] = [(start, None)]
    highest, way_up = start.cards_up, None
    for position, first in queue:
        for step in tableau_steps(position):
            after = take(position, step)
            if (key := tableau_key(after)) in seen:
                continue
            if _gains(after):
                return first or step
            seen.add(key)
            queue.append((after, first or step))
            if after.cards_up > highest:
                highest, way_up = after.cards_up, first or step
    return way_up


def explain(position: Position, step: Step) -> Hint:
    """The step's first move, with what it is good for."""
    move = step.moves[0]
    if move in (DRAW, RECYCLE):
        reason = Reason.DRAW if move == DRAW else Reason.RECYCLE
    elif step.lead_in:
        reason = Reason.FREES_CARD
    elif position.turns_a_card(move.card):
        reason = Reason.TURNS_CARD
    elif move.place == FOUNDATION:
        reason = Reason.SAFE_FOUNDATION if is_safe(position, move.card) else Reason.FOUNDATION
    elif position.is_up(move.card):
        reason = Reason.TAKES_BACK
    elif move.card in position.waste:
        reason = Reason.OPENS_MOVE if _opens_a_turn(position, step) else Reason.PLAYS_WASTE
    else:
        reason = Reason.EMPTIES_COLUMN
    return Hint(move, reason)


def _turning_steps(position: Position) -> list[Step]:
    return [step for step in tableau_steps(position) if position.turns_a_card(step.move.card)]


def _gains(position: Position) -> list[Step]:
    drawn = list(talon_steps(position))
    if position.ruleset.passes:  # a card that is passed over may not come again
        drawn = [step for step in drawn if step.move.card == drawn[0].move.card]
    return [*_turning_steps(position), *drawn]


def _opens_a_turn(position: Position, step: Step) -> bool:
    return len(_turning_steps(take(position, step))) > len(_turning_steps(position))


def _worth(position: Position, step: Step) -> tuple[int, int]:
    """Ties go to the first step, which for the talon is the nearest card."""
    card, place = step.move
    safe = place == FOUNDATION and is_safe(position, card)
    if (index := position.column_of(card)) is not None:
        return 4, 2 * len(position.columns[index].hidden) + (safe or place != FOUNDATION)
    if safe and not step.lead_in:
        return 5, 0
    if safe or _opens_a_turn(position, step):
        return 3, 0
    return (2 if place == FOUNDATION else 1), 0
