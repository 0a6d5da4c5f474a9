from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiResponse
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.common.schema import documented
from games.api.common.serializers import Command
from games.api.common.views import PlayerView
from games.engine import notation, rules
from games.engine.blindfold import blindfolded
from games.engine.claims import of_plans
from games.engine.claims.values import Scene
from games.jobs.pool import SolverUnavailableError
from games.models import Credential, Game
from games.play import assistance, history
from games.play.commands import require_in_play
from games.play.refusals import Conflict, ConflictError
from games.play.snapshot import board, cards_turned
from games.reviews import advice, analyses

from . import findings, sentences, serializers

UNDER_WAY = OpenApiResponse({"type": "object"}, "Under way. Ask again after Retry-After.")


class AdviceView(PlayerView):
    def game_in_play(self, game_id: UUID) -> Game:
        game = self.own_game(game_id)
        require_in_play(game, self.body(Command).get("version"))
        if game.raced_in:
            raise ConflictError(Conflict.IN_CHALLENGE)
        return game


class HintView(AdviceView):
    @documented("hint", serializers.Hint, Command)
    def post(self, request: Request, game_id: UUID) -> Response:
        """A useful move and why, found without looking at face-down column cards."""
        game = self.game_in_play(game_id)
        with self.working("solver"):
            found = advice.advise(game.position)
        if found.move:
            assistance.count_hint(game, found.named_moves)
        blind = blindfolded(game.position)
        target = of_plans.target(Scene(blind, found.plan))
        return Response(
            {
                "move": found.move and str(found.move),
                "reason": found.reason,
                "target": target and str(target),
                **sentences.of_hint(blind, found),
                "simple": found.is_simple,
                "version": game.version,
            }
        )


class CoachView(AdviceView):
    @documented("coach", serializers.Coaching, Command)
    def post(self, request: Request, game_id: UUID) -> Response:
        """Whether the game can still be won, seeing every card. Marks the game as assisted."""
        game = self.game_in_play(game_id)
        moves = notation.parse_moves(history.line(game))
        require_in_play(self.own_game(game_id), game.version)  # or the line is another position's
        with self.working("solver"):
            coaching = advice.coach(game, moves)
        assistance.mark_coached(game, coaching.move)
        move = coaching.move and str(coaching.move)
        return Response(coaching._asdict() | {"move": move, "version": game.version})


class ReplayView(AdviceView):
    @documented("get_replay", serializers.Replay)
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
    @documented("get_review", serializers.Review)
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


class AnalysisView(AdviceView):
    @documented("get_analysis", serializers.Analysis, other={202: UNDER_WAY})
    def get(self, request: Request, game_id: UUID) -> Response:
        """An ended game's chances, mistakes and luck. It never makes a deal assisted."""
        game = self.own_game(game_id)
        if not game.is_over:
            raise ConflictError(Conflict.GAME_NOT_OVER)
        found = analyses.stored(game)
        if not found or analyses.is_outdated(found):
            try:
                analyses.want(game, lambda: self.spend("solver"))
                return _under_way()
            except SolverUnavailableError:
                if not found:
                    raise
        shown = findings.shown(game, found, history.line(game))
        return Response(shown) if shown else _under_way()


def _under_way() -> Response:
    return Response({}, status=202, headers={"Retry-After": "1"})
