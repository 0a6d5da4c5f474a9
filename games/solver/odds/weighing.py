"""What one move is worth, from a blindfolded position."""

from games.engine import rules
from games.engine.moves import DRAW, FOUNDATION, Move
from games.engine.position import Position
from games.solver.compiled import Numbers
from games.solver.exact.layout import lay_out_blindly
from games.solver.exact.masks import BIT
from games.solver.exact.successors import GOES_UP

from . import policy
from .chances import chance
from .choices import NOTHING, STOCK, after_move


def chance_of(blind: Position) -> float:
    return round(chance(*lay_out_blindly(blind)), 3)


def shows_a_card(position: Position, move: Move) -> bool:
    return position.stock_is_unseen if move == DRAW else position.turns_a_card(move.card)


def state_after(blind: Position, move: Move) -> tuple[Numbers, int, int]:
    """The layout, the key and what is about to turn, once the move is made."""
    if not shows_a_card(blind, move):
        return *lay_out_blindly(rules.play(blind, move)[0]), NOTHING
    layout, key = lay_out_blindly(blind)
    if move == DRAW:
        return layout, key, STOCK
    code = BIT[move.card] + GOES_UP * (move.place == FOUNDATION)
    return layout, *after_move(layout, key, code, policy.memory().choices.rows[0])


def share_lost(blind: Position, move: Move) -> float:
    best = policy.survey(*lay_out_blindly(blind)).best
    layout, key, turning = state_after(blind, move)
    if turning == NOTHING:
        return 1 - policy.survey(layout, key).best / best if best else 0
    return 1 - policy.look_into(layout, key, turning)[0] / best if best else 0
