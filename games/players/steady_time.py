"""A time by which to erase, which no wrong clock can put ahead.

The hourly prune looks at the clock. If it has jumped ahead since the last look, either it or the
stored times may be wrong by that much, so the jump is taken off for as long as it could matter.
A site that was down looks the same, and its players could not visit meanwhile either.
"""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.models import Database

UNNOTICED = timedelta(days=2)  # a smaller jump passes for time, so callers wait this much longer
MAX_JUMPED = timedelta(days=100 * 365)  # two hosts whose clocks disagree add a jump every hour


def now(*, remember: bool = True) -> datetime:
    with transaction.atomic():
        row, _ = Database.objects.select_for_update().get_or_create(pk=1)
        clock, jumped = timezone.now(), timedelta(seconds=row.jumped_seconds)
        row.jumped_at = min(row.jumped_at or clock, clock)
        if (gap := clock - (row.clock_seen_at or clock)) > UNNOTICED:
            jumped, row.jumped_at = min(jumped + gap, MAX_JUMPED), clock
        elif clock - row.jumped_at > timedelta(seconds=settings.SESSION_COOKIE_AGE) + UNNOTICED:
            jumped = timedelta()  # whatever was stored before the jump is now truly that old
        row.clock_seen_at, row.jumped_seconds = clock, int(jumped.total_seconds())
        if remember:
            row.save(update_fields=["clock_seen_at", "jumped_seconds", "jumped_at"])
    return clock - jumped
