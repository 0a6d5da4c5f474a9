"""A hint with what its reasons rest on: the plan that it begins, and a move that should wait."""

from games.engine import rules
from games.engine.best import best_places
from games.engine.blindfold import blindfolded
from games.engine.moves import FOUNDATION, Move
from games.engine.position import Position
from games.engine.steps import moves_of
from games.solver.findings import Advice

from .causes import certain_cause, plan
from .hints import hint, next_step


def advise(position: Position) -> Advice:
    blind = blindfolded(position)
    move, reason = hint(blind)
    if move is None:
        return Advice(reason)
    ready, draws = blind, list[Move]()
    while move and not move.card and not ready.stock_is_unseen:
        # Hint by hint, since a card on the way may be as good.
        ready, draws = rules.play(ready, move)[0], [*draws, move]
        move = hint(ready).move
    line = (*draws, *moves_of(plan(ready, next_step(ready))))
    tempting = _tempting(blind, line[0])
    return Advice(reason, line, tempting, tempting and certain_cause(blind, tempting)[0])


def _tempting(blind: Position, hinted: Move) -> Move | None:
    """The tap that a player would most likely make instead, unless the hint turns a card."""
    places = best_places(blind, rules.legal_moves(blind))
    cards = [
        *(card for card in places if blind.turns_a_card(card)),
        *(card for card in places if card in blind.waste),
        *(card for card, place in places.items() if place == FOUNDATION),
    ]
    if not cards or hinted.card in cards or blind.turns_a_card(hinted.card):
        return None
    return Move(cards[0], places[cards[0]])
