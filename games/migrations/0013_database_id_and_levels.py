"""Gives the database its id, and lines up the imported wins that were never graded."""

from itertools import islice
from typing import Any

from django.db import migrations

ROWS_AT_ONCE = 2000


def fill(apps: Any, schema_editor: Any) -> None:
    databases, games, awaited = (
        apps.get_model("games", name).objects.using(schema_editor.connection.alias)
        for name in ("Database", "Game", "AwaitedVerdict")
    )
    databases.get_or_create(pk=1)
    imported = games.filter(imported_from__isnull=False, level="", deal_verdict="winnable")
    ended = imported.filter(started_at__isnull=False, ended_at__isnull=False).exclude(kind="custom")
    found = ended.values_list("pk", "player", "deck").iterator(ROWS_AT_ONCE)
    while batch := list(islice(found, ROWS_AT_ONCE)):
        awaited.bulk_create(
            awaited.model(game_id=key, player_id=player, deck=deck) for key, player, deck in batch
        )


class Migration(migrations.Migration):
    dependencies = [("games", "0012_one_rule_for_saving")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
