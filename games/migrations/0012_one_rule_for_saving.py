import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_drills"),
    ]

    operations = [
        migrations.CreateModel(
            name="Database",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4)),
            ],
        ),
        migrations.CreateModel(
            name="FormerDevice",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
            ],
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="history",
        ),
        migrations.AddField(
            model_name="game",
            name="counts_despite",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="ranked",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="reported",
            field=models.JSONField(null=True),
        ),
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
                    "passes",
                    "level",
                    "winning_score",
                    "accuracy",
                    "counts_despite",
                ],
                name="history",
            ),
        ),
        migrations.AddField(
            model_name="formerdevice",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="former_devices",
                to="games.player",
            ),
        ),
    ]
