"""The columns that say which mode a row belongs to."""

from typing import Any

from django.db import models

from games.engine.ruleset import Ruleset


class InMode(models.Model):
    draw = models.SmallIntegerField()
    passes = models.SmallIntegerField(default=0)  # 0 is unlimited: nulls would never be unique

    class Meta:
        abstract = True

    @property
    def ruleset(self) -> Ruleset:
        return Ruleset(self.draw, self.passes or None)


def mode(ruleset: Ruleset) -> dict[str, Any]:
    """The columns of an InMode row."""
    return {"draw": ruleset.draw, "passes": ruleset.passes or 0}
