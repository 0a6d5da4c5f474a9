"""Every statistic of games: its column, how games add up to it, and how the API shows it."""

from dataclasses import dataclass
from typing import Any

from django.db import models
from django.db.models import Count, F, Max, Min, Q, Sum

from games.engine.ruleset import PASS_LIMITS

from .games import Game
from .modes import InMode


class Sums(InMode):
    played = models.BigIntegerField(default=0)
    won = models.BigIntegerField(default=0)
    won_unassisted = models.BigIntegerField(default=0)
    winnable_played = models.BigIntegerField(default=0)
    winning_ms = models.BigIntegerField(default=0)
    winning_moves = models.BigIntegerField(default=0)
    vegas_bank = models.BigIntegerField(default=0)
    analyzed = models.BigIntegerField(default=0)
    accuracy = models.BigIntegerField(default=0)
    rated = models.BigIntegerField(db_default=0, default=0)
    chance_lost = models.BigIntegerField(db_default=0, default=0)
    chance_lost_squared = models.BigIntegerField(db_default=0, default=0)

    class Meta:
        abstract = True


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


@dataclass(frozen=True)
class Total:
    """One game adds to it in Python, and many do in SQL, so the two cannot differ."""

    how: type[Count | Sum | Min | Max]
    column: str = "draw"  # of a game. This one is never null, and is in every index that is read
    when: tuple[dict[str, Any], ...] = ({},)  # a game is in it if it matches any of these
    is_squared: bool = False

    def of(self, game: Game) -> int | None:
        is_in = any(each.items() <= vars(game).items() for each in self.when)
        value: int | None = getattr(game, self.column) if is_in else None
        if self.how is Count:
            return int(value is not None)
        return value * value if value and self.is_squared else value

    def in_sql(self) -> models.Aggregate:
        value = F(self.column) * F(self.column) if self.is_squared else F(self.column)
        return self.how(value, filter=Q(*(Q(**each) for each in self.when), _connector=Q.OR))

    def combined(self, *values: int | None) -> int | None:
        known = [value for value in values if value is not None]
        if self.how in (Count, Sum):
            return sum(known)
        return (min if self.how is Min else max)(known, default=None)


_WON = {"status": Game.Status.WON}
_UNASSISTED = _WON | {"assisted": False}
_LOST_WINNABLE = {"status": Game.Status.ABANDONED, "deal_verdict": "winnable"}

# Each is a column of Sums. The `history` index holds what they read of an unlimited game.
SUMS = {
    "played": Total(Count),
    "won": Total(Count, when=(_WON,)),
    "won_unassisted": Total(Count, when=(_UNASSISTED,)),
    "winnable_played": Total(Count, when=(_WON, _LOST_WINNABLE)),
    "winning_ms": Total(Sum, "winning_ms"),
    "winning_moves": Total(Sum, "winning_moves"),
    "vegas_bank": Total(Sum, "vegas", tuple({"passes": limit} for limit in PASS_LIMITS)),
    "analyzed": Total(Count, "accuracy"),
    "accuracy": Total(Sum, "accuracy"),
    "rated": Total(Count, "chance_lost"),
    "chance_lost": Total(Sum, "chance_lost"),
    "chance_lost_squared": Total(Sum, "chance_lost", is_squared=True),
}
# Each is a column of Records, like the two streaks, which depend on the games' order.
BESTS = {
    "best_time_ms": Total(Min, "winning_ms", (_UNASSISTED,)),
    "fewest_moves": Total(Min, "winning_moves", (_UNASSISTED,)),
    "best_score": Total(Max, "winning_score", (_UNASSISTED,)),
}
TOTALS = SUMS | BESTS
STREAKS = ("current_streak", "best_streak")


@dataclass(frozen=True)
class Figure:
    total: str
    over: str = ""  # for an average, the count that it is divided by
    is_whole: bool = True
    help_text: str | None = None


# What the API shows of a mode or a period. A new one goes last, as its column in CSV does.
FIGURES = {
    "played": Figure("played"),
    "won": Figure("won"),
    "win_rate": Figure("won", "played", False),
    "best_time_ms": Figure("best_time_ms"),
    "fewest_moves": Figure("fewest_moves"),
    "won_unassisted": Figure("won_unassisted"),
    "average_time_ms": Figure("winning_ms", "timed", help_text="Over wins."),
    "average_moves": Figure("winning_moves", "won", False, "Over wins."),
    "winnable_played": Figure(
        "winnable_played", help_text="Ended games whose deal is proved winnable."
    ),
    "average_accuracy": Figure("accuracy", "analyzed", False, "Over analyzed games."),
}
