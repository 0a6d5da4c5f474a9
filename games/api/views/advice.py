from typing import Any
from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from games.analysis import advice
from games.api import replies, requests, wording
from games.api.schema import documented
from games.engine import notation, rules
from games.engine.moves import DRAW, Move
from games.models import Credential, Game
from games.play import assistance, history
from games.play.commands import require_in_play
from games.play.refusals import Conflict, ConflictError
from games.play.snapshot import board, cards_turned

from .base import PlayerView


class AdviceView(PlayerView):
    def game_in_play(self, game_id: UUID) -> Game:
        game = self.own_game(game_id)
        require_in_play(game, self.body(requests.Command).get("version"))
        return game

    def ended_game(self, game_id: UUID) -> tuple[Game, list[Move]]:
        game = self.own_game(game_id)
        if not game.is_over:
            raise ConflictError(Conflict.GAME_NOT_OVER)
        return game, notation.parse_moves(history.line(game))


class HintView(AdviceView):
    @documented("hint", replies.Hint, requests.Command)
    def post(self, request: Request, game_id: UUID) -> Response:
        """A useful move and why, found without looking at face-down column cards."""
        game = self.game_in_play(game_id)
        with self.working("solver"):
            move, reason = advice.hint(game.position)
        is_blind = move == DRAW and game.position.stock_is_unseen
        return Response(
            {
                "move": move and str(move),
                "reason": reason,
                "message": wording.BLIND_DRAW if is_blind else wording.HINTS[reason],
                "version": game.version,
            }
        )


class CoachView(AdviceView):
    @documented("coach", replies.Coaching, requests.Command)
    def post(self, request: Request, game_id: UUID) -> Response:
        """Whether the game can still be won, seeing every card. Marks the game as assisted."""
        game = self.game_in_play(game_id)
        moves = notation.parse_moves(history.line(game))
        require_in_play(self.own_game(game_id), game.version)  # or the line is another position's
        with self.working("solver"):
            coaching = advice.coach(game, moves)
        assistance.mark_coached(game)
        move = coaching.move and str(coaching.move)
        return Response(coaching._asdict() | {"move": move, "version": game.version})


class ReplayView(AdviceView):
    @documented("get_replay", replies.Replay)
    def get(self, request: Request, game_id: UUID) -> Response:
        """An ended game as its player saw it: the deal, and the cards that each move turned."""
        game, moves = self.ended_game(game_id)
        return Response(
            {
                "board": board(game.dealt),
                "moves": notation.format_moves(moves),
                "turned": cards_turned(game.dealt, moves),
            }
        )


class ReviewView(AdviceView):
    @documented("get_review", replies.Review)
    def get(self, request: Request, game_id: UUID) -> Response:
        """Where an ended game was lost. Unless it was won, later games on its deal are assisted."""
        game, moves = self.ended_game(game_id)
        with self.working("solver"):
            judgment = advice.judge(game, moves)
        if self.credential.kind != Credential.Kind.READ and game.status != Game.Status.WON:
            assistance.mark_reviewed(game)
        start = rules.replay(game.dealt, moves[: judgment.last_winnable])
        line: dict[str, Any] = {
            "line": notation.format_moves(judgment.line),
            "turned": cards_turned(start, judgment.line),
        }
        return Response({"deck": game.deck} | judgment._asdict() | line)
