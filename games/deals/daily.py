"""The daily deal: proved winnable, and stored once for everyone."""

from datetime import date

from django.utils import timezone

from games.engine.ruleset import Ruleset
from games.models import DailyDeal

from . import winnable

FIRST_DAY = date(2000, 1, 1)


def today() -> date:
    return timezone.now().date()  # in UTC


def number_of(day: date, draw: int) -> int:
    deals = DailyDeal.objects.filter(date=day, draw=draw)
    if not deals.exists():
        settle(day, draw, [winnable.take(Ruleset(draw))])
    return deals.get().number


def settle(day: date, draw: int, candidates: list[int]) -> None:
    """If two servers race, the first row stands and both read it."""
    deals = [DailyDeal(date=day, draw=draw, number=number) for number in candidates]
    DailyDeal.objects.bulk_create(deals, ignore_conflicts=True)
