"""The queue of background work."""

from django.db import models

from .games import Game
from .players import Player


class AwaitedVerdict(models.Model):
    """An ended game whose deal the solver has yet to judge or grade."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="awaited_verdicts")
    deck = models.CharField(max_length=155)
    held = models.BooleanField(default=False)  # while the player has the same deal in play
    failures = models.SmallIntegerField(db_default=0, default=0)

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=models.Q(held=False), name="to_judge"),
            models.Index(fields=["player"], condition=models.Q(held=True), name="held"),
            models.Index(fields=["player", "deck"], name="awaited_decks"),
        ]

    def __str__(self) -> str:
        return f"verdict on game {self.game_id}"
