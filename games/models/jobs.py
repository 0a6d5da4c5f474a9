"""The queue of background work. A job is a row, so that it commits with its game."""

from django.db import models

from .games import Game
from .players import Player


class Job(models.Model):
    """What the solver has yet to do for an ended game."""

    class Kind(models.TextChoices):
        VERDICT = "verdict", "Verdicts and levels"
        ANALYSIS = "analysis", "Analyses"

    kind = models.CharField(max_length=16, choices=Kind, default=Kind.VERDICT)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="jobs")
    deck = models.CharField(max_length=155)  # only for a verdict
    held = models.BooleanField(default=False)  # while the player has that deck in play
    wanted = models.BooleanField(default=False)  # someone is waiting for it
    tries = models.SmallIntegerField(db_default=0, default=0)
    leased_until = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["player", "-id"], condition=models.Q(held=False), name="in_turn"),
            models.Index(fields=["id"], condition=models.Q(wanted=True), name="wanted"),
            models.Index(fields=["player"], condition=models.Q(held=True), name="held"),
            models.Index(fields=["player", "deck"], name="awaited_decks"),
        ]
