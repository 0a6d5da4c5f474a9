"""What the site's operator can do to a challenge."""

from contextlib import suppress
from uuid import UUID

from games.models import Challenge, Entry
from games.play.changes import quietly

REMOVED_NAME = "***"  # the same in every language


def remove_name(entry: Entry) -> None:
    """From each challenge in which the player has given it, such as the rematches of this one."""
    alike = Entry.objects.filter(player=entry.player_id, name=entry.name)
    for challenge_id in list(alike.values_list("challenge", flat=True)):
        with suppress(Challenge.DoesNotExist), quietly(entry.player_id) as change:
            own = change.challenge(challenge_id).entries.filter(player=entry.player_id)
            own.update(name=REMOVED_NAME, name_removed=True)


def close(challenge_id: UUID) -> None:
    host = Entry.objects.get(challenge=challenge_id, host=True)
    with quietly(host.player_id) as change:
        challenge = change.challenge(challenge_id)
        challenge.closes_at = min(challenge.closes_at, change.now)
        challenge.save(update_fields=["closes_at"])
