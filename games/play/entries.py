"""Taking entries out of challenges, which joining and erasing a player do too."""

from contextlib import suppress
from uuid import UUID

from games.models import Challenge, Entry, Player, Removal
from games.push import events

from .changes import Change


def withdraw(challenge: Challenge, entry: Entry) -> None:
    """Call this with the challenge locked. The last entrant to go ends it."""
    entry.delete()
    if (heir := challenge.entries.order_by("-host", "joined_at").first()) is None:
        challenge.delete()
    elif not heir.host:
        challenge.entries.filter(pk=heir.pk).update(host=True)


def withdraw_player(change: Change, challenge_id: UUID) -> None:
    with suppress(Challenge.DoesNotExist, Entry.DoesNotExist):  # the host was quicker
        challenge = change.challenge(challenge_id)
        withdraw(challenge, challenge.entries.get(player=change.player))


def hand_over_removal(change: Change, removal: Removal, player: Player | None) -> None:
    """Gives it to that player or to nobody, under the challenge's lock: a rematch copies it."""
    with suppress(Challenge.DoesNotExist):
        removals = change.challenge(removal.challenge_id).removals
        removals.filter(pk=removal.pk).delete()
        if player:
            removals.get_or_create(player=player, defaults={"for_name": removal.for_name})


def merge(change: Change, guest: Player, challenge_id: UUID) -> None:
    """The guest's entry becomes the player's. Of two, the try that was dealt first stays."""
    with suppress(Challenge.DoesNotExist):
        entered = change.challenge(challenge_id).entries.select_related("game")
        both = sorted(entered.filter(player__in=(guest, change.player)), key=_dealt_first)
        for dropped in both[1:]:
            both[0].host |= dropped.host
            both[0].asked |= dropped.asked
            dropped.delete()
        for entry in both[:1]:
            entry.player = change.player
            entry.save()
            events.follow(change.player.pk, challenge_id, entry.challenge.starts_at)


def _dealt_first(entry: Entry) -> tuple[bool, object]:
    return entry.game is None, entry.game.created_at if entry.game else entry.joined_at
