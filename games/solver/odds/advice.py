"""A hint with its reasons: the card that is coming, what it is for, and what should wait."""

from functools import lru_cache

from games.engine import rules
from games.engine.aims import Aim, aim_at, aim_of
from games.engine.best import best_places
from games.engine.blindfold import blindfolded
from games.engine.moves import FOUNDATION, Move
from games.engine.position import Position
from games.engine.steps import Step, take
from games.solver.exact.plans import action_of, step_for
from games.solver.findings import Advice, Cause

from .causes import cause_of, plan
from .hints import hint


def advise(position: Position) -> Advice:
    blind = blindfolded(position)
    move, reason = hint(blind)
    if move is None:
        return Advice(move, reason)
    if not move.card and blind.stock_is_unseen:
        return Advice(move, reason, waiting=_waiting(blind, move))
    ready, coming = blind, move
    while not coming.card:  # hint by hint, since a card on the way may be as good
        ready = rules.play(ready, coming)[0]
        coming = hint(ready).move or coming
    goal, aim = _purpose(ready)
    return Advice(move, reason, goal if move.card else coming, aim, _waiting(blind, move))


@lru_cache(maxsize=256)
def _purpose(blind: Position) -> tuple[Move | None, Aim | None]:
    """Of Hint's next card move: the later one that it prepares, and its aim."""
    first, *rest = plan(blind)
    if first.lead_in:  # a hop
        return first.move, None
    if rest and blind.turns_a_card(rest[-1].move.card) and not _is_possible(blind, rest):
        return rest[-1].move, aim_at(blind, first.move, rest[-1].move.card)
    return None, aim_of(blind, first.move) if blind.column_of(first.move.card) is None else None


def _is_possible(position: Position, steps: list[Step]) -> bool:
    for step in steps:
        if not (again := step_for(position, action_of(step.move))):
            return False
        position = take(position, again)
    return True


def _waiting(blind: Position, hinted: Move) -> Cause | None:
    """The tap that a player would most likely make instead, unless the hint turns a card."""
    places = best_places(blind, rules.legal_moves(blind))
    tempting = [
        *(card for card in places if blind.turns_a_card(card)),
        *(card for card in places if card in blind.waste),
        *(card for card, place in places.items() if place == FOUNDATION),
    ]
    if not tempting or hinted.card in tempting or blind.turns_a_card(hinted.card):
        return None
    return cause_of(blind, Move(tempting[0], places[tempting[0]]))[0]
