"""Figures over all players. They come from running totals and indexes, never from a scan."""

from collections import defaultdict
from datetime import date
from typing import Any

from django.db.models import Max, Min, Sum

from games.engine.position import DRAW_MODES
from games.models import DailyDeal, DealTally, Result, SiteResult
from games.play.totals import SUMS, Totals

from .figures import with_streaks


def site() -> dict[str, Totals]:
    return {f"draw{draw}": with_streaks(_site_totals(draw)) for draw in DRAW_MODES}


def first_tries(deal: int, draw: int) -> dict[str, Any]:
    counts: dict[str, dict[int, int]] = defaultdict(dict)
    tallies = DealTally.objects.filter(deal=deal, draw=draw).order_by("measure", "bucket")
    for measure, bucket, count in tallies.values_list("measure", "bucket", "count"):
        counts[measure][bucket] = count
    played, won = counts["played"].get(0, 0), counts["won"].get(0, 0)
    return {
        "deal": deal,
        "draw": draw,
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
    return [first_tries(each.number, each.draw) for each in deals]


def _site_totals(draw: int) -> Totals:
    shards, results = SiteResult.objects.filter(draw=draw), Result.objects.filter(draw=draw)
    sums = shards.aggregate(*[Sum(name) for name in SUMS])
    totals: Totals = {name: sums[f"{name}__sum"] or 0 for name in SUMS}
    # One query each, or the database could not answer from an index.
    for name, pick in (("best_time_ms", Min), ("fewest_moves", Min), ("best_streak", Max)):
        totals[name] = results.aggregate(record=pick(name))["record"]
    return totals | {"current_streak": None}
