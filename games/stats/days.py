"""The site's play by day, for its operator."""

from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q
from django.utils import timezone

from games.models import Game


class Day(NamedTuple):
    """The counted games that were begun here on a day in UTC, and their players. No bot's are."""

    date: date
    players: int
    new: int  # who had begun none before
    returning: int
    games: int
    wins: int


def latest(count: int) -> list[Day]:
    """Up to today, oldest first."""
    today = timezone.now().date()
    return [_counted(today - timedelta(back)) for back in reversed(range(count))]


def _counted(day: date) -> Day:
    start = datetime.combine(day, time(), UTC)
    played = Game.objects.counted().filter(imported_from=None, player__bot=False)
    games = played.filter(started_at__gte=start, started_at__lt=start + timedelta(1))
    earlier = Exists(played.filter(player=OuterRef("player"), started_at__lt=start))
    found = games.aggregate(
        players=Count("player", distinct=True),
        returning=Count("player", distinct=True, filter=Q(earlier)),
        games=Count("pk"),
        wins=Count("pk", filter=Q(status=Game.Status.WON)),
    )
    return Day(date=day, new=found["players"] - found["returning"], **found)
