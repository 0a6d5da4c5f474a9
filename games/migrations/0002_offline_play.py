from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def copy_wins(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    games.filter(status="won").update(
        winning_ms=models.F("elapsed_ms"), winning_moves=models.F("cursor")
    )


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="ReservedDeal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("draw", models.SmallIntegerField()),
                ("number", models.BigIntegerField()),
            ],
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="history",
        ),
        migrations.AddField(
            model_name="game",
            name="winning_moves",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="winning_ms",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="result",
            name="last_ended_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.RunPython(copy_wins, migrations.RunPython.noop),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=[
                    "player",
                    "started_at",
                    "id",
                    "draw",
                    "kind",
                    "status",
                    "assisted",
                    "winning_ms",
                    "winning_moves",
                    "deal_verdict",
                    "ended_at",
                ],
                name="history",
            ),
        ),
        migrations.AddField(
            model_name="reserveddeal",
            name="credential",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reserved_deals",
                to="games.credential",
            ),
        ),
    ]
