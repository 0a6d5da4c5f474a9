from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_daily_numbers"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="dealtally",
            name="one_tally",
        ),
        migrations.RemoveConstraint(
            model_name="result",
            name="one_result_a_mode",
        ),
        migrations.RemoveConstraint(
            model_name="siteresult",
            name="one_row_a_shard",
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="history",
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
        migrations.AddField(
            model_name="dealtally",
            name="passes",
            field=models.SmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="level",
            field=models.CharField(default="", max_length=8),
        ),
        migrations.AddField(
            model_name="game",
            name="passes",
            field=models.SmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="recycles",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="standard",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="vegas",
            field=models.SmallIntegerField(default=-52),
        ),
        migrations.AddField(
            model_name="game",
            name="winning_score",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="move",
            name="points",
            field=models.SmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="reserveddeal",
            name="level",
            field=models.CharField(default="", max_length=8),
        ),
        migrations.AddField(
            model_name="reserveddeal",
            name="passes",
            field=models.SmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="result",
            name="best_score",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="result",
            name="passes",
            field=models.SmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="result",
            name="vegas_bank",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="siteresult",
            name="passes",
            field=models.SmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="siteresult",
            name="vegas_bank",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="winnabledeal",
            name="level",
            field=models.CharField(default="", max_length=8),
        ),
        migrations.AddField(
            model_name="winnabledeal",
            name="passes",
            field=models.SmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="winningline",
            name="recycles",
            field=models.SmallIntegerField(default=0),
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
                ],
                name="history",
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(fields=["draw", "passes", "best_time_ms"], name="site_best_time_ms"),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(fields=["draw", "passes", "fewest_moves"], name="site_fewest_moves"),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(fields=["draw", "passes", "best_streak"], name="site_best_streak"),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(fields=["draw", "passes", "best_score"], name="site_best_score"),
        ),
        migrations.AddConstraint(
            model_name="dealtally",
            constraint=models.UniqueConstraint(
                fields=("deal", "draw", "passes", "measure", "bucket"), name="one_tally"
            ),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(
                fields=("player", "draw", "passes"), name="one_result_a_mode"
            ),
        ),
        migrations.AddConstraint(
            model_name="siteresult",
            constraint=models.UniqueConstraint(
                fields=("draw", "passes", "shard"), name="one_row_a_shard"
            ),
        ),
    ]
