"""A player's progress in the drills, and their own mistakes as drills."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers as s
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.common.fields import BoundedList
from games.api.common.schema import documented
from games.api.common.serializers import Body, Habit, Reply, passes_used, strings
from games.api.common.views import PlayerView
from games.models import Credential
from games.players import progress

from . import course, mistakes, rounds

MAX_A_REQUEST = 50
ROUNDS_AHEAD = 2  # so that tomorrow's practice needs no network
ID_PATTERN = f"^({progress.COURSE_ID}|{progress.MISTAKE_ID})$"
ID = OpenApiParameter("drill_id", {"type": "string", "pattern": ID_PATTERN}, "path")


class Solving(Body):
    solved = BoundedList(s.RegexField(ID_PATTERN), MAX_A_REQUEST)


class DrillResult(Body):
    solved = s.BooleanField(help_text="At the first try.")


class Progress(Reply):
    solved = strings(help_text="The ids of the course's drills.")
    mistakes = s.IntegerField(help_text="How many of the caller's are still to be put right.")


class DrillTry(Reply):
    moves = strings(help_text="The move, after the draws that lead to it.")
    right = s.BooleanField()
    chance = s.FloatField()
    message = s.CharField()


class Drill(Reply):
    id = s.CharField()
    position = s.CharField(help_text="In the stored form, with the unknown cards sorted.")
    draw = s.IntegerField()
    passes = passes_used()
    recycles = s.IntegerField()
    tries = DrillTry(many=True, help_text="The best first. Other moves decide nothing.")
    theme = s.CharField(allow_null=True, help_text="Null for a mistake that no theme is about.")
    put_off = s.CharField(
        allow_null=True, help_text="What to say of a sound move that is not among the tries."
    )


class Drills(Reply):
    results = Drill(many=True)


class Upcoming(Drills):
    games = s.IntegerField(
        help_text="The latest analyzed ones, in all modes, that `habit` is from."
    )
    habit = Habit(allow_null=True, help_text="The costliest that has drills.")


class ProgressView(PlayerView):
    @documented("get_drills", Progress)
    def get(self, request: Request) -> Response:
        """The drills that the caller has solved."""
        return Response(progress.of(self.player_id))

    @documented("solve_drills", Progress, Solving)
    def post(self, request: Request) -> Response:
        """Add to them. Sending one again changes nothing."""
        progress.note(self.player_id, self.body(Solving)["solved"], solved=True)
        return self.get(request)


class MistakesView(PlayerView):
    @documented("get_mistake_drills", Drills)
    def get(self, request: Request) -> Response:
        """The caller's latest mistakes that are not yet put right, as drills."""
        with self.working("solver"):
            return Response({"results": mistakes.drills(self.player_id)})


class NextView(PlayerView):
    @documented("get_next_drill", Drill)
    def get(self, request: Request) -> Response:
        """The drill to practice now. It is the same one until its result is sent."""
        with self.working("solver"):
            may_write = self.credential.kind != Credential.Kind.READ
            return Response(rounds.next_drill(self.player_id, may_write=may_write))


class UpcomingView(PlayerView):
    @documented("get_upcoming_drills", Upcoming)
    def get(self, request: Request) -> Response:
        """Two rounds of five drills, and the habit that they work on most."""
        with self.working("solver"):
            results = rounds.upcoming(self.player_id, ROUNDS_AHEAD * len(rounds.ROUND))
        games, habits = rounds.to_work_on(self.player_id)
        habit = Habit.of(habits[0]) if habits else None
        return Response({"results": results, "games": games, "habit": habit})


class ResultView(PlayerView):
    @extend_schema(parameters=[ID])
    @documented("send_drill_result", Progress, DrillResult)
    def post(self, request: Request, drill_id: str) -> Response:
        """A drill that was not solved at the first try comes back on another day."""
        solved = self.body(DrillResult)["solved"]
        if not (course.has(drill_id) or progress.own_mistake(self.player_id, drill_id)):
            raise NotFound(_("There is no such drill."))
        progress.note(self.player_id, [drill_id], solved=solved)
        return Response(progress.of(self.player_id))
