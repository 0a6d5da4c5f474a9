import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_database_id_and_levels"),
    ]

    operations = [
        migrations.CreateModel(
            name="Removal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("for_name", models.BooleanField(default=False)),
            ],
        ),
        migrations.AddField(
            model_name="awaitedverdict",
            name="failures",
            field=models.SmallIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="database",
            name="clock_seen_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="database",
            name="jumps",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="database",
            name="probed_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="name_removed",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="mistake_counts",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="open_mistakes",
            field=models.SmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="open_mistakes",
            field=models.IntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="result",
            name="mistake_counts",
            field=models.JSONField(null=True),
        ),
        migrations.AddIndex(
            model_name="challenge",
            index=models.Index(fields=["closes_at"], name="closing"),
        ),
        migrations.AddIndex(
            model_name="credential",
            index=models.Index(fields=["kind", "renewed_at"], name="idle_credentials"),
        ),
        migrations.AddIndex(
            model_name="credential",
            index=models.Index(
                condition=models.Q(("expires_at__isnull", False)),
                fields=["expires_at"],
                name="expiring",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("open_mistakes__gt", 0)),
                fields=["player", "ended_at"],
                name="to_drill",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("imported_from", None), ("started_at__isnull", False)),
                fields=["started_at"],
                name="begun_here",
            ),
        ),
        migrations.AddIndex(
            model_name="receipt",
            index=models.Index(fields=["created_at"], name="old_receipts"),
        ),
        migrations.AddField(
            model_name="removal",
            name="challenge",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="removals",
                to="games.challenge",
            ),
        ),
        migrations.AddField(
            model_name="removal",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="removals",
                to="games.player",
            ),
        ),
        migrations.AddConstraint(
            model_name="removal",
            constraint=models.UniqueConstraint(fields=("challenge", "player"), name="one_removal"),
        ),
    ]
