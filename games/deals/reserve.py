"""The proved deals that a browser holds, so that a new game needs no network."""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from itertools import product
from typing import Any

from django.db.models import QuerySet

from games.engine.ruleset import DRAW_MODES, Ruleset
from games.models import Credential, DailyDeal, Player, ReservedDeal, WinnableDeal, mode
from games.play.changes import quietly
from games.solver.verdicts import Level

from . import daily, winnable

SIZE = 5  # in each mode
GRADED_SIZE = 2  # and at each level


def give_up(credential: Credential, numbers: Iterable[int]) -> None:
    """These deals have been seen, so nobody is offered them again."""
    with quietly(credential.player_id):
        seen = credential.reserved_deals.filter(number__in=numbers)
        WinnableDeal.objects.filter(number__in=seen.values("number")).delete()
        seen.delete()


def require_one(credential: Credential, ruleset: Ruleset, level: str) -> None:
    """Waits for the solver if the stock is empty too."""
    kind = {"level": level, **mode(ruleset)}
    while not credential.reserved_deals.filter(**kind).exists():
        number = winnable.take(ruleset, level, credential.player_id)
        with quietly(credential.player_id) as change:
            if not _held_by(change.player).filter(number=number).exists():
                credential.reserved_deals.create(number=number, **kind)


def fill(credential: Credential, rulesets: Iterable[Ruleset]) -> list[dict[str, Any]]:
    """Fills it from the stock alone, so that nobody waits for a deal that they may never play."""
    with quietly(credential.player_id) as change:
        held, taken = _own_and_taken(change.player, credential)
        sizes = Counter((each.ruleset, each.level) for each in held)
        graded = WinnableDeal.objects.exclude(level="").exclude(number__in=taken)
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


def _held_by(player: Player) -> QuerySet[ReservedDeal]:
    return ReservedDeal.objects.filter(credential__player=player)


def _own_and_taken(player: Player, credential: Credential) -> tuple[list[ReservedDeal], set[int]]:
    """What the credential holds, and the numbers that any of the player's do.

    It loses a deal that a join has made stale: one that the player has played, or holds twice.
    """
    every = list(_held_by(player).order_by("pk"))
    taken = {each.number for each in every}
    tried = player.games.filter(first_try=True, deal__in=taken).values_list("deal", flat=True)
    spent = {*tried, *(each.number for each in every if each.credential_id != credential.pk)}
    own = [each for each in every if each.credential_id == credential.pk]
    if stale := [each.pk for each in own if each.number in spent]:
        ReservedDeal.objects.filter(pk__in=stale).delete()
    return [each for each in own if each.number not in spent], taken


def dailies(days: list[date], wanted: date) -> list[dict[str, Any]]:
    """These days' daily deals, as far as the stock allows, and any of the day that is wanted."""
    stored = DailyDeal.objects.filter(date__in=[*days, wanted]).order_by("date", "draw")
    for day, draw in sorted({*product(days, DRAW_MODES)} - {*stored.values_list("date", "draw")}):
        daily.settle(day, draw, winnable.from_stock(Ruleset(draw), 1))
    return [{"date": each.date, "draw": each.draw, "deal": each.number} for each in stored]
