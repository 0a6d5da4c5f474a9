"""Rebuilding stored results from the games, with no lock held while they are read.

A write that cannot keep a row right in a few steps marks it stale. Until the recount, the player's
statistics are read from their games.
"""

from contextlib import suppress
from datetime import datetime

from django.db.models import Max, Min

from games.engine.ruleset import RULESETS
from games.models import Game, Player, PublicResult, Result, mode
from games.models.statistics import BESTS, STREAKS
from games.play.changes import changing, quietly

from . import mistakes
from .counting import NEVER, mark_stale
from .site_totals import MIN_TIME_MS
from .totals import NO_GAMES, Totals, by_mode

ROWS_A_TURN = 20


def settle(player_id: int | None = None) -> None:
    """Recounts one player's stale rows, or else the site's that have waited longest."""
    for model in (Result, PublicResult):
        stale = model.objects.filter(stale_at__isnull=False, player__closed_at=None)
        due = stale.filter(player=player_id) if player_id else stale.order_by("stale_at")
        for row in due.select_related("player")[:ROWS_A_TURN]:
            recounted = _recounted(row)
            with suppress(Player.DoesNotExist), quietly(row.player_id):
                same = model.objects.filter(pk=row.pk, stale_at=row.stale_at)
                same.update(**recounted, stale_at=None)


def start_afresh(player_id: int, since: datetime | None) -> None:
    """Leave the games that had ended by then out of a player's own statistics."""
    with changing(player_id, within_budget=False) as change:
        change.player.stats_since, change.is_news = since, True
        mark_stale(player_id, RULESETS, public=False)
    settle(player_id)


def _recounted(row: Result | PublicResult) -> Totals:
    games = Game.objects.counted().filter(player=row.player_id, **mode(row.ruleset))
    is_own = isinstance(row, Result)
    games = games.not_left_out(row.player.stats_since) if is_own else games.filter(first_try=True)
    totals = by_mode(games).get(row.ruleset) or dict(NO_GAMES)
    if is_own:
        totals["mistake_counts"] = mistakes.by_kind(games)
    else:
        timed = games.filter(assisted=False, winning_ms__gte=MIN_TIME_MS)
        totals = {name: totals[name] for name in (*BESTS, *STREAKS)}
        totals |= timed.aggregate(best_time_ms=Min("winning_ms"))
    return totals | games.aggregate(last_ended_at=Max("ended_at", default=NEVER))
