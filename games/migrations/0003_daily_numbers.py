from typing import Any

from django.db import migrations, models


def correct_games(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    dailies = apps.get_model("games", "DailyDeal").objects.using(schema_editor.connection.alias)
    same = dailies.filter(number=models.OuterRef("deal"), draw=models.OuterRef("draw"))
    games.filter(models.Exists(same), kind="numbered").update(
        date=models.Subquery(same.values("date")[:1])
    )
    # The review of a game that the player won unaided showed them nothing.
    games.filter(status="won", studied=True, assisted=False).update(studied=False)


class Migration(migrations.Migration):
    dependencies = [("games", "0002_offline_play")]

    operations = [
        migrations.AddIndex(
            model_name="dailydeal", index=models.Index(fields=["number"], name="daily_numbers")
        ),
        migrations.RunPython(correct_games, migrations.RunPython.noop),
    ]
