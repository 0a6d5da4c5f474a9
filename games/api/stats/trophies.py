"""The cabinet of trophies and medals."""

from typing import Any

from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.common.fields import announced_field
from games.api.common.schema import documented
from games.api.common.serializers import Body, Reply
from games.api.common.views import HistoryView, PlayerView
from games.models import Job
from games.players import announcements, options
from games.stats import dailies
from games.stats.trophies import trophies

from .trophy_words import MEDALS, TROPHIES


class Award(Reply):
    id = s.CharField()
    earned_at = s.DateTimeField(allow_null=True, help_text="The end of the game that earned it.")
    title = s.CharField()
    new = s.BooleanField(help_text="It is earned, and the player has not been told.")


class Trophy(Award):
    progress = s.IntegerField(help_text="The furthest so far, up to `goal`.")
    goal = s.IntegerField()
    description = s.CharField()


class Medal(Award):
    month = s.CharField(help_text="As YYYY-MM.")
    medal = s.ChoiceField(list(MEDALS))
    days_won = s.IntegerField()


class Cabinet(Reply):
    results = Trophy(many=True)
    medals = Medal(many=True, help_text="Each month's best, the oldest first.")
    waiting = s.BooleanField(help_text="A game is still to be graded or analyzed.")


class Told(Body):
    ids = announced_field()


class TrophiesView(HistoryView):
    @documented("get_trophies", Cabinet)
    def get(self, request: Request) -> Response:
        """Every trophy with the caller's progress toward it, and their months' medals."""
        # First, so that work which ends meanwhile is either seen or still waited for.
        waiting = Job.objects.filter(player=self.player_id, held=False).exists()
        wins, told = dailies.wins_of(self.player_id), announcements.of(self.player_id)
        found = trophies(self.player_id, wins, options.zone_in(options.read(self.player_id)))
        medals = [_medal(month) for month in dailies.months(wins).values() if month.medal]
        for row in found:
            row["title"], row["description"] = TROPHIES[row["id"]]
        for row in found + medals:
            row["new"] = bool(row["earned_at"]) and row["id"] not in told
        return Response({"results": found, "medals": medals, "waiting": waiting})


def _medal(month: dailies.Month) -> dict[str, Any]:
    name = f"{month.first:%Y-%m}"
    return {
        "id": f"{name}-{month.medal}",
        "earned_at": month.earned_at,
        "title": MEDALS[str(month.medal)],
        "month": name,
        "medal": month.medal,
        "days_won": len(month.won_at),
    }


class TrophiesSeenView(PlayerView):
    @documented("mark_trophies_seen", None, Told, status=204)
    def post(self, request: Request) -> Response:
        """The player has been told of these trophies and medals, so they are no longer `new`."""
        announcements.note(self.player_id, self.body(Told)["ids"])
        return Response(status=204)
