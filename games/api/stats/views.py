from typing import Any

from django.http import HttpResponse
from django.utils import timezone
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.common import datetimes
from games.api.common.fields import DAY_SCHEMA, DEAL_SCHEMA, deal_field
from games.api.common.habits import LESSONS
from games.api.common.queries import Formatted, Span
from games.api.common.schema import documented
from games.api.common.serializers import Habit, Reply
from games.api.common.spreadsheets import STRENGTH_COLUMNS, csv_response
from games.api.common.views import HistoryView, PublicView
from games.deals import daily
from games.engine.ruleset import RULESETS, Ruleset
from games.models import mode
from games.players import options
from games.solver.findings import Why, name_of
from games.stats import dailies, personal, progress, public
from games.stats.timeline import timeline

from . import serializers

DAY = OpenApiParameter("day", DAY_SCHEMA | {"example": "2026-01-01"}, "path")
NUMBER = OpenApiParameter("number", DEAL_SCHEMA | {"example": 42}, "path")


def modes_response(modes: dict[str, Any], query: dict[str, Any], **more: object) -> HttpResponse:
    if query.get("format") != "csv":
        return Response({"modes": modes, **more})
    rows = [
        {"draw": draw, **totals, "passes": passes, "vegas_bank": totals.get("vegas_bank")}
        | _strength_columns(totals)
        for draw, passes in RULESETS
        if (totals := modes.get(Ruleset(draw, passes).name))
    ]
    return csv_response("stats", rows[0], rows)


def _strength_columns(totals: dict[str, Any]) -> dict[str, Any]:
    parts = STRENGTH_COLUMNS.items() if "strength" in totals else ()
    return {column: (totals["strength"] or {}).get(part) for part, column in parts}


def rows_response(
    name: str, row: Reply, answer: dict[str, Any], query: dict[str, Any]
) -> HttpResponse:
    """In CSV, only the answer's `results`."""
    wants_csv = query.get("format") == "csv"
    return csv_response(name, row.fields, answer["results"]) if wants_csv else Response(answer)


class StatsView(HistoryView):
    @documented("get_stats", serializers.OwnStats, query=Span)
    def get(self, request: Request) -> HttpResponse:
        """The caller's totals, records, streaks and averages in each mode."""
        query = self.query(Span)
        since = personal.stats_since(self.player_id)
        return modes_response(personal.by_mode(self.player_id, query), query, since=since)


class TimelineView(HistoryView):
    @documented("get_timeline", serializers.Timeline, query=serializers.TimelineQuery)
    def get(self, request: Request) -> HttpResponse:
        """The caller's totals for each day, week or month with games, in their time zone."""
        query = self.query(serializers.TimelineQuery)
        found = {"results": list(timeline(self.player_id, query))}
        return rows_response("timeline", serializers.Period(), found, query)


class MistakesView(HistoryView):
    @documented("get_mistakes", serializers.Mistakes, query=serializers.MistakesQuery)
    def get(self, request: Request) -> HttpResponse:
        """The mistakes in the caller's analyzed games by kind, the most frequent first."""
        query = self.query(serializers.MistakesQuery)
        games, counts = personal.mistakes(self.player_id, query, query["by"])
        rows = [
            {
                "reason": name if name in tuple(Why) else Why.WEAKER_MOVE,
                "count": counts[name],
                "theme": LESSONS[name_of(name)].theme,
                query["by"]: name,
            }
            for name in sorted(counts, key=lambda name: (-counts[name], name))
        ]
        if query.get("format") == "csv":
            columns = dict.fromkeys(("reason", "count", "theme", query["by"]))
            return csv_response("mistakes", columns, rows)
        return Response({"games": games, "results": rows})


class ProgressView(HistoryView):
    @documented("get_progress", serializers.Improvement, query=serializers.OneMode)
    def get(self, request: Request) -> Response:
        """Whether the caller's strength in one mode has changed, and their costliest habits."""
        ruleset = Ruleset.of(self.query(serializers.OneMode))
        games, habits = progress.habits(self.player_id, mode(ruleset))
        trend = progress.trend(self.player_id, ruleset)
        return Response({"trend": trend, "games": games, "habits": list(map(Habit.of, habits))})


class DailyView(HistoryView):
    @documented("get_daily_results", serializers.DailyResults, query=serializers.Month)
    def get(self, request: Request) -> HttpResponse:
        """Which of a month's daily deals the caller has played and won, and their days in a row."""
        query, wins = self.query(serializers.Month), dailies.wins_of(self.player_id)
        zone = query.get("tz") or options.zone_in(options.read(self.player_id))
        today = daily.today(zone)
        first = query.get("month", today.replace(day=1))
        month = dailies.months(wins).get(first, dailies.Month(first, []))
        found = {
            "results": dailies.calendar(self.player_id, first),
            "today": today,
            **dailies.streaks(wins, zone),
            "days_won": len(month.won_at),
            "medal": month.medal,
        }
        return rows_response("daily", serializers.DailyResult(), found, query)


class DayView(PublicView):
    @extend_schema(parameters=[DAY])
    @documented("get_day_stats", serializers.DayTries)
    def get(self, request: Request, day: str) -> HttpResponse:
        """Each player's first try at a day's deals. One that nobody has asked for is left out."""
        found = public.daily_tries(datetimes.read_day(day))
        return Response({"results": found, "now": timezone.now()})


class SiteView(PublicView):
    @documented("get_site_stats", serializers.Stats, query=Formatted)
    def get(self, request: Request) -> HttpResponse:
        """Totals over all players."""
        return modes_response(public.site(), self.query(Formatted))


class DealView(PublicView):
    @extend_schema(parameters=[NUMBER])
    @documented("get_deal_stats", serializers.FirstTries, query=serializers.OneDeal)
    def get(self, request: Request, number: str) -> HttpResponse:
        """Each player's first try at a deal, with the spread of unassisted wins."""
        query = self.query(serializers.OneDeal)
        tries = public.first_tries(deal_field().run_validation(number), Ruleset.of(query))
        if query.get("format") != "csv":
            return Response(tries)
        rows = [{"measure": name, "count": tries[name]} for name in ("played", "won")]
        rows += [{"measure": name, **row} for name in ("time_ms", "moves") for row in tries[name]]
        return csv_response("deal", ("measure", "value", "count"), rows)
