"""Players may be bots, browsers get their names, and games the pace that was asked of them."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0018_own_days_and_calls"),
    ]

    operations = [
        migrations.AddField(
            model_name="credential",
            name="browser",
            field=models.CharField(db_default="", default="", max_length=40),
        ),
        migrations.AddField(
            model_name="credential",
            name="system",
            field=models.CharField(db_default="", default="", max_length=40),
        ),
        migrations.AddField(
            model_name="game",
            name="pace_ms",
            field=models.IntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="player",
            name="bot",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
