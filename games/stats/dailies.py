"""One player's daily deals: the calendar, their days in a row, and each month's medal."""

from calendar import monthrange
from collections import defaultdict
from datetime import UTC, date, datetime, timedelta, tzinfo
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.utils import timezone

from games.models import Game

from .personal import history

BRONZE_DAYS, SILVER_DAYS = 10, 20
# A journey east that moves the clock this far leaves next to nothing of one date.
DATE_LINE = timedelta(hours=12)
RESTART = timedelta(minutes=1)  # a try that is dealt this soon after the last one goes on from it


class Win(NamedTuple):
    day: date
    draw: int
    dealt_at: datetime
    ended_at: datetime
    zone: str


class Day(NamedTuple):
    """A day whose deal was taken in time and won, and the zone by which it was in time."""

    win: Win
    zone: tzinfo


class Month(NamedTuple):
    first: date
    won_at: list[datetime]  # when each of its days was first won, the earliest first

    @property
    def goals(self) -> dict[str, int]:
        every_day = monthrange(self.first.year, self.first.month)[1]
        return {"bronze": BRONZE_DAYS, "silver": SILVER_DAYS, "gold": every_day}

    @property
    def medal(self) -> str | None:
        reached = [name for name, days in self.goals.items() if len(self.won_at) >= days]
        return reached[-1] if reached else None

    @property
    def earned_at(self) -> datetime | None:
        return self.won_at[self.goals[self.medal] - 1] if self.medal else None


def calendar(player_id: int, month: date) -> list[dict[str, Any]]:
    """A row for each deal played, with its first win or else its latest try."""
    following = (month + timedelta(31)).replace(day=1)
    games = history(player_id, {}).filter(date__gte=month, date__lt=following)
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


def wins_of(player_id: int) -> list[Win]:
    """In the order in which they were won. A late restart was dealt when the try before it was."""
    ended = history(player_id, {}).filter(date__isnull=False, ended_at__isnull=False)
    found = ended.order_by("created_at").values_list(
        "status", "date", "draw", "created_at", "ended_at", "zone"
    )
    wins, lost = [], dict[tuple[date, int], Win]()
    for status, *facts in found:
        game = Win._make(facts)
        before = lost.pop((game.day, game.draw), None)
        is_in_time = game.zone and _in_time(game, UTC)  # the try before may have been late
        if before and not is_in_time and game.dealt_at - before.ended_at < RESTART:
            game = game._replace(dealt_at=before.dealt_at, zone=before.zone)
        if status == Game.Status.WON:
            wins.append(game)
        else:
            lost[game.day, game.draw] = game
    return sorted(wins, key=lambda win: win.ended_at)


def months(wins: list[Win]) -> dict[date, Month]:
    """A day counts toward its month in either mode, whenever it is won."""
    days: dict[date, dict[date, datetime]] = defaultdict(dict)
    for win in wins:
        days[win.day.replace(day=1)].setdefault(win.day, win.ended_at)
    return {first: Month(first, list(days[first].values())) for first in sorted(days)}


def runs(wins: list[Win], zone: tzinfo) -> list[list[Day]]:
    """The days in a row, oldest first. `zone` is where the player is now."""
    days = {day.win.day: day for win in reversed(wins) if (day := _in_time(win, zone))}
    found: list[list[Day]] = []
    for _, day in sorted(days.items()):
        moved_to = day.zone if day.win.zone else None
        if not (found and _goes_on(found[-1][-1], day.win.day, day.win.dealt_at, moved_to)):
            found.append([])
        found[-1].append(day)
    return found


def streaks(wins: list[Win], zone: tzinfo) -> dict[str, int]:
    """Today is not yet missed."""
    found, now = runs(wins, zone), timezone.now()
    alive = [run for run in found if _goes_on(run[-1], now.astimezone(zone).date(), now, zone)]
    return {
        "day_streak": max(map(len, alive), default=0),
        "best_day_streak": max(map(len, found), default=0),
    }


def _in_time(win: Win, zone_now: tzinfo) -> Day | None:
    """Early is in time too, since a wrong clock can bring the next day's deal forward."""
    zones = [ZoneInfo(win.zone)] if win.zone else [UTC, zone_now]
    return next(
        (Day(win, at) for at in zones if win.dealt_at.astimezone(at).date() <= win.day), None
    )


def _goes_on(last: Day, day: date, at: datetime, zone: tzinfo | None) -> bool:
    """Whether a run that ends with `last` reaches that day, for someone in that zone by then.

    A journey east may take one day away from them, which is then not missed.
    """
    gap = (day - last.win.day).days
    if gap != 2 or zone in (None, last.zone):
        return gap < 2
    there, here = (at.astimezone(each).replace(tzinfo=None) for each in (last.zone, zone))
    return there.date() < day or bool(last.win.zone and here - there >= DATE_LINE)
