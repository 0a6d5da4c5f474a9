"""Figures over all players. They come from running totals and indexes, never from a scan."""

from collections import defaultdict
from datetime import date
from typing import Any

from django.db.models import Count, Max, Sum

from games.engine.ruleset import UNLIMITED, Ruleset
from games.models import DailyDeal, DealTally, Player, PublicResult, SiteResult, mode
from games.models.statistics import BESTS, SUMS
from games.play.results.totals import Totals

from .figures import by_name


def site() -> dict[str, Totals]:
    limited = SiteResult.objects.filter(passes__gt=0).values_list("draw", "passes").distinct()
    rulesets = (*UNLIMITED, *(Ruleset(*each) for each in limited))
    return by_name({ruleset: _site_totals(ruleset) for ruleset in rulesets})


def first_tries(deal: int, ruleset: Ruleset) -> dict[str, Any]:
    counts: dict[str, dict[int, int]] = defaultdict(dict)
    tallies = DealTally.objects.filter(deal=deal, **mode(ruleset))
    for measure, bucket, count in tallies.order_by("measure", "bucket").values_list(
        "measure", "bucket", "count"
    ):
        counts[measure][bucket] = count
    played, won = counts["played"].get(0, 0), counts["won"].get(0, 0)
    return {
        "deal": deal,
        **ruleset._asdict(),
        "played": played,
        "won": won,
        "win_rate": won / played if played else None,
        **{
            measure: [{"value": value, "count": count} for value, count in counts[measure].items()]
            for measure in ("time_ms", "moves")
        },
    }


def daily_tries(day: date) -> list[dict[str, Any]]:
    deals = DailyDeal.objects.filter(date=day).order_by("draw")
    return [first_tries(each.number, Ruleset(each.draw)) for each in deals]


def activity(day: date) -> dict[str, int]:
    """Players who have made a move, games begun, and moves. Only today's figures are whole."""
    return Player.objects.filter(day=day, day_moves__gt=0, joins=None).aggregate(
        players=Count("pk"), games=Sum("day_games", default=0), moves=Sum("day_moves", default=0)
    )


def _site_totals(ruleset: Ruleset) -> Totals:
    shards = SiteResult.objects.filter(**mode(ruleset))
    results = PublicResult.objects.filter(**mode(ruleset))
    sums = shards.aggregate(*[Sum(name) for name in (*SUMS, "untimed")])
    totals: Totals = {name.removesuffix("__sum"): total or 0 for name, total in sums.items()}
    # One query each, or the database could not answer from an index.
    for name, how in (
        {name: best.how for name, best in BESTS.items()} | {"best_streak": Max}
    ).items():
        totals[name] = results.aggregate(record=how(name))["record"]
    return totals | {"timed": totals["won"] - totals["untimed"], "current_streak": None}
