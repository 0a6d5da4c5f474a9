"""Running totals, so that no request has to read a whole history."""

from django.db import models

from .modes import InMode
from .players import Player
from .statistics import BESTS, Records, Sums


def _stale_index(name: str) -> models.Index:
    return models.Index(fields=["stale_at"], condition=models.Q(stale_at__isnull=False), name=name)


class Result(Sums, Records):
    """A player's running totals and records in one mode."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="results", db_index=False)
    mistake_counts = models.JSONField(null=True)  # the sum over its games

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "draw", "passes"], name="one_result_a_mode")
        ]
        indexes = [_stale_index("stale_results")]


class PublicResult(InMode, Records):
    """The records that a player adds to the site's: of first tries only, and never reset."""

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="public_results", db_index=False
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "draw", "passes"], name="one_public_result")
        ]
        indexes = [
            _stale_index("stale_public_results"),
            *(
                models.Index(fields=["draw", "passes", record], name=f"public_{record}")
                for record in (*BESTS, "best_streak")
            ),
        ]


class SiteResult(Sums):
    """A share of the whole site's totals. Only the sum of the shares means anything."""

    shard = models.SmallIntegerField()
    untimed = models.BigIntegerField(db_default=0, default=0)  # wins too quick to have been played

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["draw", "passes", "shard"], name="one_row_a_shard")
        ]


class DealTally(InMode):
    """How many first tries at a deal were played, were won, or took some time or moves."""

    deal = models.BigIntegerField()
    measure = models.CharField(max_length=8)
    bucket = models.IntegerField()
    count = models.IntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["deal", "draw", "passes", "measure", "bucket"], name="one_tally"
            )
        ]
