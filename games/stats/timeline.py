"""One player's totals for each day, week or month of their own time zone."""

from bisect import bisect_left
from collections.abc import Iterator
from datetime import UTC, date, datetime, tzinfo
from itertools import pairwise
from typing import Any

from django.db.models import BigIntegerField, Case, Expression, Func, When

from games.engine.ruleset import Ruleset
from games.models import GameQuerySet
from games.models.statistics import TOTALS
from games.play.results.totals import NO_GAMES, Totals, grouped

from . import strength
from .figures import figures
from .personal import counted

DAY_SECONDS = 24 * 3600
# No zone changes its offset and changes it back within this.
STRIDE_SECONDS = 6 * DAY_SECONDS
EPOCH = date(1970, 1, 1).toordinal()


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
    for (number, draw), more in _days(games, query["tz"], limited=bool(passes)):
        key = _first_day(EPOCH + number, query["interval"]), draw
        had = periods.get(key, NO_GAMES)
        periods[key] = {name: each.combined(had[name], more[name]) for name, each in TOTALS.items()}
    for (day, draw), totals in sorted(periods.items()):
        ruleset = Ruleset(draw, passes or None)
        rated = strength.of_totals(ruleset, totals)
        more = {"passes": ruleset.passes, "strength": rated and rated.value}
        yield {"date": day.isoformat(), "draw": draw, **figures(totals), **more}


def _days(games: GameQuerySet, zone: tzinfo, *, limited: bool) -> list[tuple[Any, Totals]]:
    starts = games.values_list(UnixTime("started_at"), flat=True).order_by("started_at")
    first, last = starts.first(), starts.last()
    if first is None or last is None:
        return []
    day = (UnixTime("started_at") + _offset(zone, first, last)) / DAY_SECONDS
    return grouped(games.annotate(day=day), "day", "draw", limited=limited)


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
