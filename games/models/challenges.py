"""Challenges and who is in them."""

import uuid

from django.db import models
from django.utils import timezone

from .games import Game
from .modes import InMode
from .players import Player


class Challenge(InMode):
    """A deal that friends each play once. Its id is the secret in its link."""

    class Start(models.TextChoices):
        TOGETHER = "together"
        ANYTIME = "anytime"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    deal = models.BigIntegerField()
    kind = models.CharField(max_length=16, choices=Game.Kind)
    level = models.CharField(max_length=8, default="")
    start = models.CharField(max_length=16, choices=Start)
    created_at = models.DateTimeField(default=timezone.now)
    starts_at = models.DateTimeField(null=True)
    closes_at = models.DateTimeField()
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["closes_at"], name="closing")]

    def __str__(self) -> str:
        return f"challenge {self.pk}"


class Removal(models.Model):
    """A player who is out of a challenge, as when its host removed them, and cannot enter again."""

    challenge = models.ForeignKey(
        Challenge, models.CASCADE, related_name="removals", db_index=False
    )
    player = models.ForeignKey(Player, models.CASCADE, related_name="removals")
    for_name = models.BooleanField(
        default=False
    )  # they left, once the operator had removed their name

    class Meta:
        constraints = [models.UniqueConstraint(fields=["challenge", "player"], name="one_removal")]


class Entry(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="entries", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="entries")
    name = models.CharField(max_length=96)
    name_removed = models.BooleanField(db_default=False, default=False)  # by the operator
    host = models.BooleanField(default=False)
    asked = models.BooleanField(db_default=False, default=False)  # for this rematch
    # Someone else has asked for it or started it, and this entrant has not come to it since.
    invited = models.BooleanField(db_default=False, default=False)
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    joined_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)  # later results are news

    class Meta:
        constraints = [models.UniqueConstraint(fields=["challenge", "player"], name="one_try_each")]

    def __str__(self) -> str:
        return self.name
