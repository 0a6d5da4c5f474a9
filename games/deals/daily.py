"""The daily deal: proved winnable, and stored once for everyone."""

from datetime import UTC, date, timedelta, tzinfo

from django.utils import timezone

from games.engine.ruleset import Ruleset
from games.models import DailyDeal

from . import winnable

FIRST_DAY = date(2000, 1, 1)
FURTHEST_EAST = timedelta(hours=14)


def today(zone: tzinfo = UTC) -> date:
    return timezone.now().astimezone(zone).date()


def latest_day() -> date:
    """The date where the day begins first."""
    return (timezone.now() + FURTHEST_EAST).date()


def number_of(day: date, draw: int) -> int:
    deals = DailyDeal.objects.filter(date=day, draw=draw)
    if not deals.exists():
        settle(day, draw, [winnable.take(Ruleset(draw))])
    return deals.get().number


def settle(day: date, draw: int, candidates: list[int]) -> None:
    """If two servers race, the first row stands and both read it."""
    deals = [DailyDeal(date=day, draw=draw, number=number) for number in candidates]
    DailyDeal.objects.bulk_create(deals, ignore_conflicts=True)
