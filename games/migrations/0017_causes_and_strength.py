"""Mistakes get a cause and a cost, games what strength needs, and players their practice."""

from collections import Counter
from typing import Any

from django.db import migrations, models

ROWS_AT_ONCE = 500


def fill(apps: Any, editor: Any) -> None:
    """Stored analyses stay as they were made, until their reviews are next opened."""
    mistakes = apps.get_model("games", "Mistake").objects.using(editor.connection.alias)
    analyses = apps.get_model("games", "Analysis").objects.using(editor.connection.alias)
    mistakes.update(cause=models.F("reason"))
    mistakes.filter(reason="weaker_move").update(cause="unknown")
    for analysis in analyses.filter(game__in=mistakes.values("game")).iterator(ROWS_AT_ONCE):
        found = analysis.findings
        is_lost = found["losing_move"] or found["deal_verdict"] != "winnable"
        for each in (moment for moment in found["moments"] if moment["kind"] == "mistake"):
            if not (is_lost and each["cause"]["why"] == "left_game"):
                cost = round(1000 * (each["before"] - each["after"]))
                mistakes.filter(game=analysis.game_id, move=each["move"]).update(cost=cost)
    editor.connection.check_constraints()


def take_out(apps: Any, editor: Any) -> None:
    """Back to the forms that 1.3.0 reads. A mistake's drill is made again when it is asked for."""

    def rows(name: str) -> Any:
        return apps.get_model("games", name).objects.using(editor.connection.alias)

    rows("Mistake").filter(drill__has_key="plan").update(drill=None)
    for analysis in (
        rows("Analysis").filter(findings__has_key="has_decisions").iterator(ROWS_AT_ONCE)
    ):
        found = analysis.findings
        del found["has_decisions"], found["chance_lost"]
        for moment in found["moments"]:
            cause = moment["cause"]
            del moment["plan"], cause["is_likely"], cause["habit"]
            if moment["kind"] == "mistake" and cause["why"] != "left_game":
                cause.update(why="weaker_move", other="", freed="")  # its sentences are other ones
        analysis.save(update_fields=["findings"])
    for name in ("Game", "Result"):
        for row in rows(name).filter(mistake_counts__isnull=False).iterator(ROWS_AT_ONCE):
            counts: Counter[str] = Counter()
            for kind, count in row.mistake_counts.items():
                counts[kind.partition("/")[0]] += count
            rows(name).filter(pk=row.pk).update(mistake_counts=dict(counts))
    editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0016_one_queue_of_jobs"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="game",
            name="history",
        ),
        migrations.AddField(
            model_name="game",
            name="advised",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="game",
            name="chance_lost",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="mistake",
            name="cause",
            field=models.CharField(default="", max_length=24),
        ),
        migrations.AddField(
            model_name="mistake",
            name="cost",
            field=models.SmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="player",
            name="practice",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="result",
            name="chance_lost",
            field=models.BigIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="result",
            name="chance_lost_squared",
            field=models.BigIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="result",
            name="rated",
            field=models.BigIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="siteresult",
            name="chance_lost",
            field=models.BigIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="siteresult",
            name="chance_lost_squared",
            field=models.BigIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="siteresult",
            name="rated",
            field=models.BigIntegerField(db_default=0, default=0),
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
                    "chance_lost",
                ],
                name="history",
            ),
        ),
        migrations.RunPython(fill, take_out),
    ]
