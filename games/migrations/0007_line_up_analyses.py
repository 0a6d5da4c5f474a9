"""Gives every counted game that has ended a job, oldest first, so the newest are analyzed first."""

from itertools import islice
from typing import Any

from django.db import migrations

ROWS_AT_ONCE = 2000


def line_up(apps: Any, schema_editor: Any) -> None:
    games, analyses = (
        apps.get_model("games", name).objects.using(schema_editor.connection.alias)
        for name in ("Game", "Analysis")
    )
    ended = games.filter(started_at__isnull=False, ended_at__isnull=False).exclude(kind="custom")
    keys = ended.order_by("ended_at").values_list("pk", flat=True).iterator(ROWS_AT_ONCE)
    while batch := list(islice(keys, ROWS_AT_ONCE)):
        analyses.bulk_create(analyses.model(game_id=key) for key in batch)


class Migration(migrations.Migration):
    dependencies = [("games", "0006_analyses")]

    operations = [migrations.RunPython(line_up, migrations.RunPython.noop)]
