import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_challenges"),
    ]

    operations = [
        migrations.CreateModel(
            name="PublicResult",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("draw", models.SmallIntegerField()),
                ("passes", models.SmallIntegerField(default=0)),
                ("best_time_ms", models.BigIntegerField(null=True)),
                ("fewest_moves", models.IntegerField(null=True)),
                ("current_streak", models.IntegerField(default=0)),
                ("best_streak", models.IntegerField(default=0)),
                ("best_score", models.IntegerField(null=True)),
                ("last_ended_at", models.DateTimeField(null=True)),
                ("stale_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.RemoveIndex(
            model_name="result",
            name="site_best_time_ms",
        ),
        migrations.RemoveIndex(
            model_name="result",
            name="site_fewest_moves",
        ),
        migrations.RemoveIndex(
            model_name="result",
            name="site_best_streak",
        ),
        migrations.RemoveIndex(
            model_name="result",
            name="site_best_score",
        ),
        migrations.AddField(
            model_name="game",
            name="imported_from",
            field=models.UUIDField(null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="closed_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="day",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="day_bytes",
            field=models.BigIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="player",
            name="day_games",
            field=models.IntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="player",
            name="day_moves",
            field=models.IntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="player",
            name="joins",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="guests",
                to="games.player",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="stats_since",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="result",
            name="stale_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="siteresult",
            name="untimed",
            field=models.BigIntegerField(db_default=0, default=0),
        ),
        migrations.AddIndex(
            model_name="awaitedverdict",
            index=models.Index(condition=models.Q(("held", True)), fields=["player"], name="held"),
        ),
        migrations.AddIndex(
            model_name="awaitedverdict",
            index=models.Index(fields=["player", "deck"], name="awaited_decks"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["player", "created_at", "id"], name="dealt"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("imported_from__isnull", False)),
                fields=["player", "imported_from"],
                name="imported",
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["day"], name="players_of_a_day"),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("closed_at__isnull", False)),
                fields=["closed_at"],
                name="closed",
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("stale_at__isnull", False)),
                fields=["stale_at"],
                name="stale_results",
            ),
        ),
        migrations.AddField(
            model_name="publicresult",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="public_results",
                to="games.player",
            ),
        ),
        migrations.AddIndex(
            model_name="publicresult",
            index=models.Index(
                condition=models.Q(("stale_at__isnull", False)),
                fields=["stale_at"],
                name="stale_public_results",
            ),
        ),
        migrations.AddIndex(
            model_name="publicresult",
            index=models.Index(
                fields=["draw", "passes", "best_time_ms"], name="public_best_time_ms"
            ),
        ),
        migrations.AddIndex(
            model_name="publicresult",
            index=models.Index(
                fields=["draw", "passes", "fewest_moves"], name="public_fewest_moves"
            ),
        ),
        migrations.AddIndex(
            model_name="publicresult",
            index=models.Index(fields=["draw", "passes", "best_streak"], name="public_best_streak"),
        ),
        migrations.AddIndex(
            model_name="publicresult",
            index=models.Index(fields=["draw", "passes", "best_score"], name="public_best_score"),
        ),
        migrations.AddConstraint(
            model_name="publicresult",
            constraint=models.UniqueConstraint(
                fields=("player", "draw", "passes"), name="one_public_result"
            ),
        ),
    ]
