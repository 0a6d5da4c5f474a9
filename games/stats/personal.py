"""One player's totals, history and daily deals."""

from collections import defaultdict
from datetime import date, timedelta
from typing import Any

from django.db import connection
from django.db.models import Count, F, QuerySet

from games.engine.ruleset import Ruleset
from games.models import Game, GameQuerySet, Mistake, Result
from games.play.totals import RECORDS, SUMS, Totals, add_up_scored, scored_rows

from .figures import by_name

FILTERS = {
    "draw": "draw",
    "passes": "passes",
    "level": "level",
    "status": "status",
    "kind": "kind",
    "since": "started_at__gte",
    "until": "started_at__lte",
}


def history(player_id: int, query: dict[str, Any]) -> GameQuerySet:
    filters = {lookup: query[name] for name, lookup in FILTERS.items() if name in query}
    return Game.objects.filter(player=player_id, started_at__isnull=False, **filters)


def by_mode(player_id: int, query: dict[str, Any]) -> dict[str, Totals]:
    if FILTERS.keys() & query.keys():
        outcomes = defaultdict(list)
        games = history(player_id, query).counted().in_ending_order()
        for limited in (False, True):
            for row in raw_rows(scored_rows(games, limited=limited)):
                outcomes[row[-2:]].append(row)
        totals = {key: add_up_scored(rows) for key, rows in outcomes.items()}
    else:
        stored = Result.objects.filter(player=player_id).values("draw", "passes", *SUMS, *RECORDS)
        totals = {(row["draw"], row["passes"]): dict(row) for row in stored}
    return by_name({Ruleset(draw, passes or None): own for (draw, passes), own in totals.items()})


def mistakes(player_id: int, query: dict[str, Any]) -> dict[str, Any]:
    """How many games are analyzed, and their mistakes by kind, the most frequent first."""
    games = history(player_id, query).counted().filter(accuracy__isnull=False)
    kinds = Mistake.objects.filter(game__in=games).values("reason").annotate(count=Count("pk"))
    return {"games": games.count(), "results": list(kinds.order_by("-count", "reason"))}


def daily_deals(player_id: int, month: date) -> list[dict[str, Any]]:
    """A row for each deal played, with its first win or else its latest try."""
    games = history(player_id, {}).filter(date__gte=month, date__lt=_next_month(month))
    shown: dict[tuple[Any, int], Game] = {}
    for game in games.order_by("date", "draw", "started_at"):
        earlier = shown.get((game.date, game.draw))
        if not (earlier and earlier.status == Game.Status.WON):
            shown[game.date, game.draw] = game
    return [
        {
            "date": game.date,
            "draw": game.draw,
            "won": game.status == Game.Status.WON,
            "game": game.pk,
            "status": game.status,
            "moves": game.cursor,
            "elapsed_ms": game.elapsed_ms,
            "assisted": game.assisted,
        }
        for game in shown.values()
    ]


def day_streaks(player_id: int, today: date) -> dict[str, int]:
    """Days in a row with that day's deal begun on the day and won. Today is not yet missed."""
    wins = history(player_id, {}).filter(date__isnull=False, status=Game.Status.WON)
    on_the_day = wins.filter(started_at__date=F("date")).values_list("date", flat=True)
    runs: dict[date, int] = {}
    for day in filter(None, on_the_day.order_by("date").distinct()):
        runs[day] = runs.get(day - timedelta(1), 0) + 1
    return {
        "day_streak": runs.get(today) or runs.get(today - timedelta(1), 0),
        "best_day_streak": max(runs.values(), default=0),
    }


def raw_rows(values: QuerySet[Any, Any]) -> list[tuple[Any, ...]]:
    """Straight from the cursor: the ORM's conversion of each row would double the cost."""
    with connection.cursor() as cursor:
        cursor.execute(*values.query.sql_with_params())
        return list(cursor.fetchall())


def _next_month(day: date) -> date:
    return (day.replace(day=1) + timedelta(31)).replace(day=1)
