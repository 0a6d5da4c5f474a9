"""Every statistic that is kept of games."""

from django.db import models

from .modes import InMode


class Sums(InMode):
    played = models.BigIntegerField(default=0)
    won = models.BigIntegerField(default=0)
    won_unassisted = models.BigIntegerField(default=0)
    winnable_played = models.BigIntegerField(default=0)
    winning_ms = models.BigIntegerField(default=0)
    winning_moves = models.BigIntegerField(default=0)
    vegas_bank = models.BigIntegerField(default=0)  # under a limit
    analyzed = models.BigIntegerField(default=0)
    accuracy = models.BigIntegerField(default=0)  # of those, added up

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"Draw {self.draw}: {self.won} of {self.played}"


class Records(models.Model):
    best_time_ms = models.BigIntegerField(null=True)
    fewest_moves = models.IntegerField(null=True)
    current_streak = models.IntegerField(default=0)
    best_streak = models.IntegerField(default=0)
    best_score = models.IntegerField(null=True)
    last_ended_at = models.DateTimeField(null=True)  # null if it is not known
    stale_at = models.DateTimeField(null=True)  # the latest change, while a recount is due

    class Meta:
        abstract = True
