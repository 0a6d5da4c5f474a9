"""Verdicts and analyses that are still to be made become rows of one queue."""

from typing import Any

from django.db import migrations, models


def line_up(apps: Any, editor: Any) -> None:
    editor.execute(
        "INSERT INTO games_awaitedverdict (kind, game_id, player_id, deck, held, wanted, tries) "
        "SELECT 'analysis', g.id, g.player_id, '', FALSE, FALSE, 0 FROM games_analysis a "
        "JOIN games_game g ON g.id = a.game_id WHERE a.findings IS NULL ORDER BY a.id"
    )
    editor.execute("DELETE FROM games_analysis WHERE findings IS NULL")
    editor.connection.check_constraints()  # or PostgreSQL would not alter these tables next


def take_out(apps: Any, editor: Any) -> None:
    editor.execute(
        "INSERT INTO games_analysis (game_id, tries) "
        "SELECT game_id, 0 FROM games_awaitedverdict WHERE kind = 'analysis' ORDER BY id"
    )
    editor.execute("DELETE FROM games_awaitedverdict WHERE kind = 'analysis'")
    editor.connection.check_constraints()


KINDS = [("verdict", "Verdicts and levels"), ("analysis", "Analyses")]


class Migration(migrations.Migration):
    dependencies = [("games", "0015_fill_counts_and_records")]

    operations = [
        migrations.RemoveIndex("awaitedverdict", "to_judge"),
        migrations.RemoveIndex("analysis", "to_analyze"),
        migrations.RenameField("awaitedverdict", "failures", "tries"),
        migrations.AlterField(
            "awaitedverdict", "player", models.ForeignKey("games.player", models.CASCADE, "jobs")
        ),
        migrations.AddField(
            "awaitedverdict",
            "kind",
            models.CharField(max_length=16, choices=KINDS, default="verdict"),
        ),
        migrations.AddField("awaitedverdict", "wanted", models.BooleanField(default=False)),
        migrations.AddField("awaitedverdict", "leased_until", models.DateTimeField(null=True)),
        migrations.RunPython(line_up, take_out),
        migrations.RemoveField("analysis", "wanted_at"),
        migrations.RemoveField("analysis", "tries"),
        migrations.AlterField("analysis", "findings", models.JSONField()),
        migrations.AddIndex(
            "awaitedverdict",
            models.Index(fields=["player", "-id"], condition=models.Q(held=False), name="in_turn"),
        ),
        migrations.AddIndex(
            "awaitedverdict",
            models.Index(fields=["id"], condition=models.Q(wanted=True), name="wanted"),
        ),
        migrations.RenameModel("AwaitedVerdict", "Job"),  # last, so that going back restores all
    ]
