"""Gives the public figures their own records, and takes wins under 5 s out of their times."""

from typing import Any

from django.db import migrations
from django.db.models import Count, F, Min, Sum

MIN_TIME_MS = 5000
ROWS_AT_ONCE = 500
COPIED = (
    "player_id",
    "draw",
    "passes",
    "best_time_ms",
    "fewest_moves",
    "current_streak",
    "best_streak",
    "best_score",
    "last_ended_at",
)


def fill(apps: Any, schema_editor: Any) -> None:
    games, results, public, site, tallies = (
        apps.get_model("games", name).objects.using(schema_editor.connection.alias)
        for name in ("Game", "Result", "PublicResult", "SiteResult", "DealTally")
    )
    wins = games.filter(status="won").exclude(kind="custom")
    rest = ordered = results.order_by("pk")
    while batch := list(rest.values("pk", *COPIED)[:ROWS_AT_ONCE]):
        rest = ordered.filter(pk__gt=batch[-1]["pk"])
        for row in batch:
            del row["pk"]
            if row["best_time_ms"] is not None and row["best_time_ms"] < MIN_TIME_MS:
                own = wins.filter(**{name: row[name] for name in COPIED[:3]}, assisted=False)
                timed = own.filter(winning_ms__gte=MIN_TIME_MS)
                row |= timed.aggregate(best_time_ms=Min("winning_ms"))
        public.bulk_create(public.model(**row) for row in batch)

    quick = wins.filter(winning_ms__lt=MIN_TIME_MS)
    by_mode = quick.values_list("draw", "passes").annotate(Count("pk"), Sum("winning_ms"))
    for draw, passes, count, total in list(by_mode):
        shard = site.filter(draw=draw, passes=passes).order_by("shard").values("pk")[:1]
        site.filter(pk__in=shard).update(untimed=count, winning_ms=F("winning_ms") - total)
    tried = quick.filter(first_try=True, assisted=False).values_list("deal", "draw", "passes")
    for deal, draw, passes, count in list(tried.annotate(Count("pk"))):
        first = tallies.filter(deal=deal, draw=draw, passes=passes, measure="time_ms", bucket=0)
        first.update(count=F("count") - count)
        first.filter(count__lte=0).delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0009_own_and_public_results")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
