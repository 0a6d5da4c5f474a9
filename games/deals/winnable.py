"""A small stock of deals that are proved winnable, and graded, before anyone asks."""

from collections import Counter
from collections.abc import Collection
from functools import partial

from django.db import transaction
from django.db.models import Count

from games.engine.deal import deal, numbered_deck
from games.engine.ruleset import RULESETS, UNLIMITED, Ruleset
from games.jobs import pool
from games.models import ReservedDeal, WinnableDeal, mode
from games.play.dealing import random_number
from games.solver.verdicts import Level, Verdict

STOCK_SIZE = 30
LIMITED_STOCK_SIZE = 10
# Of each level. These cost far more, so browsers share them until someone plays one.
GRADED_SIZE, LIMITED_GRADED_SIZE = 6, 3
# Nearly every winnable deal is proved within this, so the stock is not just the easy ones.
BUDGET_MS = 1000
LIMITED_BUDGET_MS = 200  # most of what takes longer is lost

Sizes = Counter[tuple[Ruleset, str]]  # by mode and level


def take(ruleset: Ruleset, level: str = "", player_id: int | None = None) -> int:
    """A deal number, which leaves the stock. It is none that the player's browsers hold."""
    if not level:
        return (from_stock(ruleset, 1) or [_prove_one(ruleset)])[0]
    reserved = ReservedDeal.objects.filter(credential__player=player_id, level=level)
    held = set(reserved.values_list("number", flat=True))
    if stocked := from_stock(ruleset, 1, level, held):
        return stocked[0]
    # Finding one can take seconds, so players who wait together get the same deal.
    return pool.shared().together((ruleset, level), partial(_find_graded, ruleset, level))


def _find_graded(ruleset: Ruleset, level: str) -> int:
    while True:
        number, found = _grade_one(ruleset, [Level(level)])
        if found == level:
            return number
        _offer(ruleset, number, found)


def from_stock(
    ruleset: Ruleset, count: int, level: str = "", but_not: Collection[int] = ()
) -> list[int]:
    """Takes that many deal numbers out of the stock, or as many as it has."""
    if count < 1:
        return []
    with transaction.atomic():
        free = WinnableDeal.objects.select_for_update(skip_locked=True).order_by("pk")
        fitting = free.filter(level=level, **mode(ruleset)).exclude(number__in=but_not)
        taken = dict(fitting.values_list("pk", "number")[:count])
        WinnableDeal.objects.filter(pk__in=taken).delete()
    return list(taken.values())


def restock() -> bool:
    """A deal for each of the two usual modes, which run down fastest. Gives whether any was low."""
    sizes = _sizes()
    low = [each for each in UNLIMITED if sizes[each, ""] < STOCK_SIZE]
    for ruleset in low:
        WinnableDeal.objects.create(number=_prove_one(ruleset), **mode(ruleset))
    return bool(low)


def restock_the_rest() -> None:
    """One try for each mode that lacks a deal, so that other work gets its turn."""
    sizes = _sizes()
    for ruleset in RULESETS:
        if ruleset.passes and sizes[ruleset, ""] < LIMITED_STOCK_SIZE:
            WinnableDeal.objects.create(number=_prove_one(ruleset), **mode(ruleset))
        if low := _low_levels(ruleset, sizes):
            _offer(ruleset, *_grade_one(ruleset, low))


def _sizes() -> Sizes:
    found = WinnableDeal.objects.values_list("draw", "passes", "level").annotate(Count("pk"))
    return Counter({(Ruleset(draw, passes or None), level): n for draw, passes, level, n in found})


def _low_levels(ruleset: Ruleset, sizes: Sizes) -> list[Level]:
    full = LIMITED_GRADED_SIZE if ruleset.passes else GRADED_SIZE
    return [level for level in Level if sizes[ruleset, level] < full]


def _grade_one(ruleset: Ruleset, sought: list[Level]) -> tuple[int, str]:
    number = _prove_one(ruleset)
    start = deal(numbered_deck(number), ruleset)
    return number, pool.shared().run("grade", start, Level.EXPERT not in sought)


def _offer(ruleset: Ruleset, number: int, level: str) -> None:
    if level in _low_levels(ruleset, _sizes()):
        WinnableDeal.objects.create(number=number, level=level, **mode(ruleset))


@pool.one_wait()
def _prove_one(ruleset: Ruleset) -> int:
    budget = LIMITED_BUDGET_MS if ruleset.passes else BUDGET_MS
    while True:
        number = random_number()
        verdict = pool.shared().run("prove", deal(numbered_deck(number), ruleset), budget)
        if verdict == Verdict.WINNABLE:
            return number
