"""One player's totals for each day, week or month of their own time zone."""

from bisect import bisect_left
from collections.abc import Iterator
from datetime import UTC, date, datetime, tzinfo
from itertools import pairwise
from typing import Any

from django.db.models import BigIntegerField, Case, Count, Expression, Func, Min, Q, Sum, When

from games.models import GameQuerySet
from games.play.results.totals import ABANDONED, SUMS, WON, Totals

from .figures import figures
from .personal import counted, raw_rows

DAY_SECONDS = 24 * 3600
# No zone changes its offset and changes it back within this.
STRIDE_SECONDS = 6 * DAY_SECONDS
EPOCH = date(1970, 1, 1).toordinal()

_won, _unassisted = Q(status=WON), Q(status=WON, assisted=False)
# What totals.add_up gives, apart from streaks. The database is three times as quick at it.
AGGREGATES = {
    "played": Count("*"),
    "won": Count("draw", filter=_won),
    "won_unassisted": Count("draw", filter=_unassisted),
    "winnable_played": Count("draw", filter=_won | Q(status=ABANDONED, deal_verdict="winnable")),
    "winning_ms": Sum("winning_ms", default=0),
    "winning_moves": Sum("winning_moves", default=0),
    "analyzed": Count("accuracy"),
    "accuracy": Sum("accuracy", default=0),
    "best_time_ms": Min("winning_ms", filter=_unassisted),
    "fewest_moves": Min("winning_moves", filter=_unassisted),
}


class UnixTime(Func):
    """On SQLite, Django's own date functions call back into Python for every row."""

    template = "CAST(FLOOR(EXTRACT(EPOCH FROM %(expressions)s)) AS BIGINT)"
    output_field = BigIntegerField()

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        template = "CAST(strftime('%%%%s', substr(%(expressions)s, 1, 19)) AS INTEGER)"
        return self.as_sql(compiler, connection, template=template, **context)


def timeline(player_id: int, query: dict[str, Any]) -> Iterator[Totals]:
    """A row for each period and mode with games, by when they were started."""
    passes = query.get("passes", 0)
    games = counted(player_id, query | {"passes": passes})
    periods: dict[tuple[date, int], Totals] = {}
    for number, draw, *values in _days(games, query["tz"]):
        key = _first_day(EPOCH + number, query["interval"]), draw
        totals = dict(zip(AGGREGATES, values, strict=True))
        periods[key] = _combined(periods[key], totals) if key in periods else totals
    for (day, draw), totals in sorted(periods.items()):
        yield figures(totals, date=day.isoformat(), draw=draw) | {"passes": passes or None}


def _days(games: GameQuerySet, zone: tzinfo) -> list[tuple[Any, ...]]:
    starts = games.values_list(UnixTime("started_at"), flat=True).order_by("started_at")
    first, last = starts.first(), starts.last()
    if first is None or last is None:
        return []
    day = (UnixTime("started_at") + _offset(zone, first, last)) / DAY_SECONDS
    sums = {f"total_{name}": aggregate for name, aggregate in AGGREGATES.items()}
    return raw_rows(games.annotate(day=day).values_list("day", "draw").annotate(**sums))


def _offset(zone: tzinfo, first: int, last: int) -> Expression:
    """The zone's offset at a game's start, for starts between these Unix times."""

    def at(moment: int) -> int:
        return int(datetime.fromtimestamp(moment, zone).utcoffset().total_seconds())  # type: ignore[union-attr]

    def change_in(seconds: range) -> datetime:
        place = bisect_left(seconds, True, key=lambda moment: at(moment) != at(seconds[0]))
        return datetime.fromtimestamp(seconds[place], UTC)

    strides = [*range(first, last, STRIDE_SECONDS), last]
    earlier = [
        When(started_at__lt=change_in(range(start, end + 1)), then=at(start))
        for start, end in pairwise(strides)
        if at(start) != at(end)
    ]
    return Case(*earlier, default=at(last), output_field=BigIntegerField())


def _first_day(ordinal: int, interval: str) -> date:
    """Weeks start on Monday, as day 1 of the calendar does."""
    day = date.fromordinal(ordinal - (ordinal - 1) % 7 if interval == "week" else ordinal)
    return day.replace(day=1) if interval == "month" else day


def _combined(totals: Totals, more: Totals) -> Totals:
    for name, value in more.items():
        if name in SUMS:
            totals[name] += value
        elif value is not None and (totals[name] is None or value < totals[name]):
            totals[name] = value
    return totals
