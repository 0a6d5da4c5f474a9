"""The proved deals that a browser holds, so that a new game needs no network."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from games.engine.position import DRAW_MODES
from games.models import Credential, DailyDeal, ReservedDeal

from . import daily, winnable

SIZE = 5  # in each mode


def give_up(credential: Credential, numbers: Iterable[int]) -> None:
    credential.reserved_deals.filter(number__in=numbers).delete()


def require_one(credential: Credential, draw: int) -> None:
    """Waits for the solver if the stock is empty too."""
    if not credential.reserved_deals.filter(draw=draw).exists():
        credential.reserved_deals.create(draw=draw, number=winnable.take(draw))


def fill(credential: Credential) -> list[dict[str, Any]]:
    """From the stock alone, so that nobody waits for a deal that they may never play."""
    held = list(credential.reserved_deals.order_by("pk"))
    added = [
        ReservedDeal(credential=credential, draw=draw, number=number)
        for draw in DRAW_MODES
        for number in winnable.from_stock(draw, SIZE - sum(each.draw == draw for each in held))
    ]
    ReservedDeal.objects.bulk_create(added)
    return [{"draw": each.draw, "deal": each.number} for each in held + added]


def dailies(*other_days: date) -> list[dict[str, Any]]:
    """Today's, as far as the stock allows, and those of other days that are stored."""
    today = daily.today()
    for draw in DRAW_MODES:
        if not DailyDeal.objects.filter(date=today, draw=draw).exists():
            daily.settle(today, draw, winnable.from_stock(draw, 1))
    stored = DailyDeal.objects.filter(date__in=[today, *other_days]).order_by("date", "draw")
    return [{"date": each.date, "draw": each.draw, "deal": each.number} for each in stored]
