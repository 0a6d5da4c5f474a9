"""Counts each game's mistakes, and makes the site's records those of first tries."""

from collections import Counter
from collections.abc import Iterator
from typing import Any
from uuid import uuid4

from django.db import migrations
from django.db.models import Count, Max

MIN_TIME_MS = 5000
ROWS_AT_ONCE = 500


def fill(apps: Any, schema_editor: Any) -> None:
    def rows(name: str) -> Any:
        return apps.get_model("games", name).objects.using(schema_editor.connection.alias)

    # So that a clock which is wrong at this very upgrade is seen to have jumped.
    rows("Database").update(**rows("Credential").aggregate(clock_seen_at=Max("renewed_at")))
    # Pruning finds a player with no credential by the id that their last one left.
    keyless = rows("Player").filter(credentials=None, former_devices=None, closed_at=None)
    for player_id in list(keyless.values_list("pk", flat=True)):
        rows("FormerDevice").create(id=uuid4(), player_id=player_id)

    # A host and their heir who left at the same moment could leave a challenge with none.
    for challenge in list(rows("Challenge").exclude(entries__host=True)):
        earliest = rows("Entry").filter(challenge=challenge).order_by("joined_at")
        rows("Entry").filter(pk__in=list(earliest.values_list("pk", flat=True)[:1])).update(
            host=True
        )

    with_mistakes = rows("Mistake").values_list("game__player", flat=True).distinct()
    for player in rows("Player").filter(pk__in=with_mistakes).iterator(ROWS_AT_ONCE):
        count_mistakes(rows, player)
    repeats = rows("Game").filter(first_try=False, imported_from=None, started_at__isnull=False)
    for key in list(repeats.exclude(kind="custom").values("player", "draw", "passes").distinct()):
        tries = rows("Game").filter(first_try=True, ended_at__isnull=False, **key)
        rows("PublicResult").filter(**key).update(**records(tries))


def count_mistakes(rows: Any, player: Any) -> None:
    for batch in games_with_mistakes(rows, player):
        for game in batch:
            found = game.mistakes.all()
            game.mistake_counts = dict(Counter(each.reason for each in found))
            usable = [e.move for e in found if e.reason != "left_game" and e.drill != {}]
            game.open_mistakes = len(set(usable) - set(game.solved or ())) or None
            player.open_mistakes += game.open_mistakes or 0
        rows("Game").bulk_update(batch, ["mistake_counts", "open_mistakes"])
    rows("Player").filter(pk=player.pk).update(open_mistakes=player.open_mistakes)

    shown = rows("Game").filter(player=player, started_at__isnull=False).exclude(kind="custom")
    if since := player.stats_since:
        shown = shown.filter(ended_at__gt=since) | shown.filter(counts_despite=since)
    for result in list(rows("Result").filter(player=player)):
        games = shown.filter(draw=result.draw, passes=result.passes)
        counts = rows("Mistake").filter(game__in=games).values_list("reason").annotate(Count("pk"))
        rows("Result").filter(pk=result.pk).update(mistake_counts=dict(counts))


def games_with_mistakes(rows: Any, player: Any) -> Iterator[list[Any]]:
    keys = list(
        rows("Mistake").filter(game__player=player).values_list("game", flat=True).distinct()
    )
    for at in range(0, len(keys), ROWS_AT_ONCE):
        games = rows("Game").filter(pk__in=keys[at : at + ROWS_AT_ONCE])
        yield list(games.only("solved").prefetch_related("mistakes"))


def records(tries: Any) -> dict[str, int | None]:
    streak = best_streak = 0
    for status in tries.order_by("ended_at", "started_at").values_list("status", flat=True):
        streak = streak + 1 if status == "won" else 0
        best_streak = max(best_streak, streak)
    wins = tries.filter(status="won", assisted=False)
    fair = list(wins.values_list("winning_ms", "winning_moves", "winning_score"))
    return {
        "current_streak": streak,
        "best_streak": best_streak,
        "best_time_ms": min((ms for ms, _, _ in fair if ms >= MIN_TIME_MS), default=None),
        "fewest_moves": min((moves for _, moves, _ in fair), default=None),
        "best_score": max((score for _, _, score in fair), default=None),
    }


class Migration(migrations.Migration):
    dependencies = [("games", "0014_safe_defaults")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
