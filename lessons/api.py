"""The practice endpoint. It replays the moves that it is sent, and stores nothing."""

from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.common.fields import moves_field
from games.api.common.schema import documented
from games.api.common.serializers import Body, Reply, strings
from games.api.common.snapshot import Board
from games.api.common.views import PublicView
from games.engine import best, notation, rules
from games.play.history import play_all
from games.play.snapshot import board

from . import practice
from .tables import PRACTICE


class Attempt(Body):
    moves = moves_field(fewest=0, default=list, help_text="Every move so far.")
    explain = s.BooleanField(default=False, help_text="Also suggest a move, with its reason.")


class Goals(Reply):
    hearts = s.BooleanField(help_text="Hearts are built through the 2.")
    uncovered = s.BooleanField(help_text="The card under the king of clubs is uncovered.")


class Explanation(Reply):
    move = s.CharField(allow_null=True)
    message = s.CharField()


class PracticeTable(Reply):
    line = strings(help_text="The moves, resolved.")
    draw = s.IntegerField()
    board = Board()
    legal = strings()
    best = s.DictField(child=s.CharField())
    goals = Goals()
    explanation = Explanation(allow_null=True)


class PracticeView(PublicView):
    @documented("practice", PracticeTable, Attempt)
    def post(self, request: Request) -> Response:
        """The lesson's practice table after these moves. Nothing is stored."""
        body = self.body(Attempt)
        position, played = play_all(PRACTICE, body["moves"])
        legal = rules.legal_moves(position)
        explanation = None
        if body["explain"] and not position.won:
            move, message = practice.explain(position)
            explanation = {"move": move and str(move), "message": message}
        return Response(
            {
                "line": notation.format_moves(each.move for each in played),
                "draw": position.ruleset.draw,
                "board": board(position),
                "legal": notation.format_moves(legal),
                "best": best.best_places(position, legal),
                "goals": practice.goals(position),
                "explanation": explanation,
            }
        )
