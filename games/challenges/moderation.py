"""What the site's operator can do to a challenge."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from games.models import Challenge, Entry
from games.play.changes import Change

REMOVED_NAME = "***"  # the same in every language


def remove_name(entry: Entry) -> None:
    """From each challenge in which the player has given it, such as the rematches of this one."""
    alike = Entry.objects.filter(player=entry.player_id, name=entry.name)
    for challenge_id in list(alike.values_list("challenge", flat=True)):
        with suppress(Challenge.DoesNotExist), _locked(challenge_id) as challenge:
            own = challenge.entries.filter(player=entry.player_id)
            own.update(name=REMOVED_NAME, name_removed=True)


def close(challenge_id: UUID) -> None:
    with suppress(Challenge.DoesNotExist), _locked(challenge_id) as challenge:
        challenge.closes_at = min(challenge.closes_at, timezone.now())
        challenge.save(update_fields=["closes_at"])


@contextmanager
def _locked(challenge_id: UUID) -> Iterator[Challenge]:
    """The operator is no player, so this begins with the frame's second lock."""
    with transaction.atomic():
        yield Change.challenge(challenge_id)
