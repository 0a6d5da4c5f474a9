"""Daily deals get their zones, tries their clocks, and rematches who asked for them."""

from typing import Any

from django.db import migrations, models
from django.db.models.functions import Coalesce


def time_stored_tries(apps: Any, editor: Any) -> None:
    """As they were ranked: together from the start, and otherwise from the deal."""
    games = apps.get_model("games", "Game").objects.using(editor.connection.alias)
    challenges = apps.get_model("games", "Challenge").objects
    together = challenges.filter(pk=models.OuterRef("challenge"), start="together")
    start = models.Subquery(together.values("starts_at"))
    games.filter(challenge__isnull=False).update(timed_from=Coalesce(start, "created_at"))


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0017_causes_and_strength"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="asked",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="invited",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="timed_from",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="zone",
            field=models.CharField(db_default="", default="", max_length=64),
        ),
        migrations.AddField(
            model_name="player",
            name="announced",
            field=models.JSONField(null=True),
        ),
        migrations.RunPython(time_stored_tries, migrations.RunPython.noop),
    ]
