"""Results and rematches that a player has not looked at yet."""

from collections import Counter
from uuid import UUID

from django.db.models import F
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.models import Entry
from games.play.changes import quietly

from .lobby import OPEN_FOR


def unseen(player_id: int) -> Counter[UUID]:
    """For each recent challenge, the others' tries that have ended since the last look.

    A rematch or a start that they have not come to counts as one more.
    """
    recent = Entry.objects.filter(
        player=player_id, challenge__closes_at__gt=timezone.now() - 4 * OPEN_FOR
    )
    own = recent.alias(
        end=Coalesce("challenge__entries__game__finished_at", "challenge__entries__game__ended_at"),
        other=F("challenge__entries"),
    )
    ended = own.filter(end__gt=F("seen_at")).exclude(other=F("pk"))
    invited = recent.filter(invited=True, challenge__closes_at__gt=timezone.now())
    return Counter(key for each in (ended, invited) for (key,) in each.values_list("challenge"))


def mark_seen(entry: Entry) -> None:
    with quietly(entry.player_id) as change:
        Entry.objects.filter(pk=entry.pk).update(seen_at=change.now, invited=False)
