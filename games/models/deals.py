"""Deals that are proved winnable."""

from django.db import models

from .modes import InMode
from .players import Credential


class WinnableDeal(InMode):
    """A deal whose win has been replayed, waiting for a player."""

    level = models.CharField(max_length=8, default="")
    number = models.BigIntegerField()


class ReservedDeal(InMode):
    """A proved deal that a browser holds, so that it can deal it with no network."""

    credential = models.ForeignKey(Credential, models.CASCADE, related_name="reserved_deals")
    level = models.CharField(max_length=8, default="")
    number = models.BigIntegerField()


class DailyDeal(models.Model):
    date = models.DateField()
    draw = models.SmallIntegerField()
    number = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["date", "draw"], name="one_deal_a_day")]
        indexes = [models.Index(fields=["number"], name="daily_numbers")]
