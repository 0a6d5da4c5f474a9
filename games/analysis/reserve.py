"""The proved deals that a browser holds, so that a new game needs no network."""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from typing import Any

from games.engine.ruleset import DRAW_MODES, Ruleset
from games.models import Credential, DailyDeal, ReservedDeal, WinnableDeal, mode
from games.solver.verdicts import Level

from . import daily, winnable

SIZE = 5  # in each mode
GRADED_SIZE = 2  # and at each level


def give_up(credential: Credential, numbers: Iterable[int]) -> None:
    """They have been seen, so nobody is offered them again."""
    seen = credential.reserved_deals.filter(number__in=numbers)
    WinnableDeal.objects.filter(number__in=seen.values("number")).delete()
    seen.delete()


def require_one(credential: Credential, ruleset: Ruleset, level: str) -> None:
    """Waits for the solver if the stock is empty too."""
    kind = {"level": level, **mode(ruleset)}
    if not credential.reserved_deals.filter(**kind).exists():
        credential.reserved_deals.create(number=winnable.take(*ruleset, level), **kind)


def fill(credential: Credential, rulesets: Iterable[Ruleset]) -> list[dict[str, Any]]:
    """From the stock alone, so that nobody waits for a deal that they may never play."""
    held = list(credential.reserved_deals.order_by("pk"))
    sizes = Counter((each.ruleset, each.level) for each in held)
    graded = WinnableDeal.objects.exclude(level="").exclude(number__in=[e.number for e in held])
    shared, added = list(graded.order_by("?")), []
    for ruleset in rulesets:
        numbers = {"": winnable.from_stock(ruleset, SIZE - sizes[ruleset, ""])}
        for level in Level:
            fitting = [e.number for e in shared if (e.ruleset, e.level) == (ruleset, level)]
            numbers[level] = fitting[: max(GRADED_SIZE - sizes[ruleset, level], 0)]
        added += [
            ReservedDeal(credential=credential, level=level, number=number, **mode(ruleset))
            for level in numbers
            for number in numbers[level]
        ]
    ReservedDeal.objects.bulk_create(added)
    return [
        {**each.ruleset._asdict(), "level": each.level or None, "deal": each.number}
        for each in held + added
    ]


def dailies(*other_days: date) -> list[dict[str, Any]]:
    """Today's, as far as the stock allows, and those of other days that are stored."""
    today = daily.today()
    for draw in DRAW_MODES:
        if not DailyDeal.objects.filter(date=today, draw=draw).exists():
            daily.settle(today, draw, winnable.from_stock(Ruleset(draw), 1))
    stored = DailyDeal.objects.filter(date__in=[today, *other_days]).order_by("date", "draw")
    return [{"date": each.date, "draw": each.draw, "deal": each.number} for each in stored]
