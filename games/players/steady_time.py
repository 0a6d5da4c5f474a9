"""Ages by which to erase, which no wrong clock can stretch.

The hourly prune looks at the clock. If it has jumped ahead since the last look, either it or the
times stored before may be wrong by that much, so the jump adds nothing to their age. A site that
was down looks the same, and its players could not visit meanwhile either.
"""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from games.models import Database

UNNOTICED = timedelta(days=2)  # a smaller jump passes for time, so every age is this much longer
MAX_JUMPS = 250  # together, longer than any age that is asked about


class Clock(NamedTuple):
    now: float  # in Unix seconds
    jumps: list[tuple[float, float]]  # when each was seen and its length, oldest first

    def ago(self, age: timedelta) -> datetime:
        """Whatever is dated before this is surely that old."""
        then = self.now - (age + UNNOTICED).total_seconds()
        for seen, length in reversed(self.jumps):
            if then < seen:
                then -= length
        return datetime.fromtimestamp(max(then, 0), UTC)


def look(*, remember: bool = True) -> Clock:
    with transaction.atomic():
        row, _ = Database.objects.select_for_update().get_or_create(pk=1)
        now = timezone.now()
        jumps = [(min(seen, now.timestamp()), length) for seen, length in row.jumps or ()]
        if (gap := now - (row.clock_seen_at or now)) > UNNOTICED:
            jumps.append((now.timestamp(), gap.total_seconds()))
        row.clock_seen_at, row.jumps = now, jumps[-MAX_JUMPS:]
        if remember:
            row.save(update_fields=["clock_seen_at", "jumps"])
    return Clock(now.timestamp(), jumps)


def visit_time() -> datetime:
    """Now, unless the clock has fallen behind since the last look, which may never see that."""
    seen, now = Database.objects.values_list("clock_seen_at", flat=True).first(), timezone.now()
    return max(now, seen or now)
