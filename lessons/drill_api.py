"""A player's progress in the drills, and their own mistakes as drills."""

import re
from uuid import UUID

from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.common.fields import BoundedList
from games.api.common.schema import documented
from games.api.common.serializers import Body, Reply, passes_used, strings
from games.api.common.views import PlayerView
from games.players import progress

from . import mistakes

MISTAKE_ID = r"([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}):([0-9]{1,5})"
MAX_A_REQUEST = 50


class Solving(Body):
    solved = BoundedList(s.RegexField(f"^({progress.COURSE_ID}|{MISTAKE_ID})$"), MAX_A_REQUEST)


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


class Drills(Reply):
    results = Drill(many=True)


class ProgressView(PlayerView):
    @documented("get_drills", Progress)
    def get(self, request: Request) -> Response:
        """The drills that the caller has solved."""
        return Response(progress.of(self.player_id))

    @documented("solve_drills", Progress, Solving)
    def post(self, request: Request) -> Response:
        """Add to them. Sending one again changes nothing."""
        found = {each: re.fullmatch(MISTAKE_ID, each) for each in self.body(Solving)["solved"]}
        own = [(UUID(each[1]), int(each[2])) for each in found.values() if each]
        progress.note(self.player_id, [each for each in found if not found[each]], own)
        return self.get(request)


class MistakesView(PlayerView):
    @documented("get_mistake_drills", Drills)
    def get(self, request: Request) -> Response:
        """The caller's latest mistakes that are not yet put right, as drills."""
        with self.working("solver"):
            return Response({"results": mistakes.drills(self.player_id)})
