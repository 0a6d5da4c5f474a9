"""Players, the ways to act as one, and the database that knows them."""

import uuid

from django.db import models
from django.utils import timezone


class Database(models.Model):
    """One row, which a backup carries. By its id a browser tells a restored site from another."""

    uuid = models.UUIDField(default=uuid.uuid4)
    probed_at = models.DateTimeField(null=True)  # the health check's write
    # For players/steady_time.py: the clock as last seen, and when it has jumped ahead.
    clock_seen_at = models.DateTimeField(null=True)
    jumps = models.JSONField(null=True)


class Player(models.Model):
    """Someone with no account. Every write to their games first locks this row."""

    created_at = models.DateTimeField(default=timezone.now)
    bot = models.BooleanField(db_default=False, default=False)  # and so in no public figure
    options = models.JSONField(default=dict)  # only those that the player has set
    seq = models.BigIntegerField(default=0)
    current_game = models.ForeignKey("Game", models.SET_NULL, null=True, related_name="+")
    visible_tabs = models.JSONField(default=dict)  # tab id -> last heartbeat, in Unix seconds
    reported = models.JSONField(null=True)  # device id -> the times of its latest reports
    stats_since = models.DateTimeField(null=True)  # games that had ended by then are left out
    drills = models.JSONField(null=True)  # the ids of the course's drills that they have solved
    practice = models.JSONField(null=True)  # as games/players/practice.py keeps it
    announced = models.JSONField(null=True)  # the trophies and medals that they have been told of
    open_mistakes = models.IntegerField(db_default=0, default=0)  # the sum over their games
    # A closed player has no credentials. Their games are being erased, or handed to another.
    closed_at = models.DateTimeField(null=True)
    joins = models.ForeignKey("self", models.SET_NULL, null=True, related_name="guests")
    # What they have stored on their latest day of play, in UTC.
    day = models.DateField(null=True)
    day_bytes = models.BigIntegerField(db_default=0, default=0)
    day_games = models.IntegerField(db_default=0, default=0)
    day_moves = models.IntegerField(db_default=0, default=0)

    class Meta:
        indexes = [
            models.Index(fields=["day"], name="players_of_a_day"),
            models.Index(
                fields=["closed_at"], condition=models.Q(closed_at__isnull=False), name="closed"
            ),
        ]

    def __str__(self) -> str:
        return f"player {self.pk}"


class Credential(models.Model):
    """A way to act as a player, or to become one: a browser's session, a token or a code."""

    class Kind(models.TextChoices):
        BROWSER = "browser"
        OWNER_TOKEN = "owner"
        PLAY = "play"
        READ = "read"
        LINK = "link"
        RECOVERY = "recovery"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, models.CASCADE, related_name="credentials")
    kind = models.CharField(max_length=16, choices=Kind)
    # The SHA-256 of a token or code. Browsers have none, and nulls do not collide.
    digest = models.CharField(max_length=64, null=True, unique=True)  # noqa: DJ001
    created_at = models.DateTimeField(default=timezone.now)
    renewed_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True)
    # By which a player tells their browsers apart, as in Firefox and Android.
    browser = models.CharField(max_length=40, db_default="", default="")
    system = models.CharField(max_length=40, db_default="", default="")

    class Meta:
        indexes = [
            models.Index(fields=["kind", "renewed_at"], name="idle_credentials"),
            models.Index(
                fields=["expires_at"], condition=models.Q(expires_at__isnull=False), name="expiring"
            ),
        ]


class FormerDevice(models.Model):
    """The id of a credential that has ended, for a browser that still holds games under it.

    With no player, it is the mark of an erasure: a random id, and nothing else.
    """

    id = models.UUIDField(primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="former_devices")
