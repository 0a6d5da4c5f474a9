from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_fill_public_results"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="solved",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="mistake",
            name="drill",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="drills",
            field=models.JSONField(null=True),
        ),
    ]
