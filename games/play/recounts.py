"""Rebuilding stored results from the games, with no lock held while they are read.

A write that cannot keep a row right in a few steps marks it stale. Until the recount, the player's
statistics are read from their games.
"""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.db.models import Max, Min
from django.utils import timezone

from games.engine.ruleset import RULESETS, Ruleset
from games.models import Game, Player, PublicResult, Result, mode

from .site_totals import MIN_TIME_MS
from .totals import RECORDS, Totals, add_up_scored, scored_rows

NEVER = datetime(1970, 1, 1, tzinfo=UTC)  # `last_ended_at` before any game has ended
ROWS_A_TURN = 20


def later_than(mark: datetime | None) -> datetime:
    """No two marks on a row are the same, whatever the clock says."""
    return max(timezone.now(), (mark or NEVER) + timedelta(microseconds=1))


def mark_stale(player_id: int, rulesets: Iterable[Ruleset], *, public: bool = True) -> None:
    for model in (Result, PublicResult) if public else (Result,):
        own = model.objects.filter(player=player_id)
        marks = {row.ruleset: row.stale_at for row in own}
        for ruleset in rulesets:
            mark = later_than(marks.get(ruleset))
            if not own.filter(**mode(ruleset)).update(stale_at=mark):
                own.create(player_id=player_id, stale_at=mark, **mode(ruleset))


def settle(player_id: int | None = None) -> None:
    """Recount one player's stale rows, or the longest waiting of anyone's."""
    for model in (Result, PublicResult):
        stale = model.objects.filter(stale_at__isnull=False).select_related("player")
        due = stale.filter(player=player_id) if player_id else stale.order_by("stale_at")
        for row in due[:ROWS_A_TURN]:
            recounted = _recounted(row)
            with transaction.atomic():
                list(Player.objects.select_for_update().filter(pk=row.player_id))
                same = model.objects.filter(pk=row.pk, stale_at=row.stale_at)
                same.update(**recounted, stale_at=None)


def start_afresh(player_id: int, since: datetime | None) -> None:
    """Leave the games that had ended by then out of a player's own statistics."""
    with transaction.atomic():
        player = Player.objects.locked(player_id)
        player.stats_since = since
        player.save(update_fields=["stats_since"])
        mark_stale(player_id, RULESETS, public=False)
    settle(player_id)


def _recounted(row: Result | PublicResult) -> Totals:
    games = Game.objects.counted().filter(player=row.player_id, **mode(row.ruleset))
    is_own = isinstance(row, Result)
    games = (
        games.not_ended_by(row.player.stats_since) if is_own else games.filter(imported_from=None)
    )
    totals = add_up_scored(list(scored_rows(games.in_ending_order(), limited=bool(row.passes))))
    if not is_own:
        timed = games.filter(assisted=False, winning_ms__gte=MIN_TIME_MS)
        totals = {name: totals[name] for name in RECORDS}
        totals |= timed.aggregate(best_time_ms=Min("winning_ms"))
    return totals | games.aggregate(last_ended_at=Max("ended_at", default=NEVER))
