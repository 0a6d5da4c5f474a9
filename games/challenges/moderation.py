"""What the site's operator can do to a challenge."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from games.models import Challenge, Entry, Game, Player
from games.play import tries
from games.play.changes import Change, quietly

REMOVED_NAME = "***"  # the same in every language


def remove_name(entry: Entry) -> None:
    """From each challenge in which the player has given it, such as the rematches of this one."""
    alike = Entry.objects.filter(player=entry.player_id, name=entry.name)
    for challenge_id in list(alike.values_list("challenge", flat=True)):
        with suppress(Challenge.DoesNotExist), _locked(challenge_id) as challenge:
            own = challenge.entries.filter(player=entry.player_id)
            own.update(name=REMOVED_NAME, name_removed=True)


def close(challenge_id: UUID) -> None:
    _keep_tries(challenge_id)  # first, so that no move after the close is ranked
    with suppress(Challenge.DoesNotExist), _locked(challenge_id) as challenge:
        challenge.closes_at = min(challenge.closes_at, timezone.now())
        challenge.save(update_fields=["closes_at"])
    _keep_tries(challenge_id)  # those that were dealt meanwhile


def _keep_tries(challenge_id: UUID) -> None:
    """A move would do this itself only at the closing time that its process remembers."""
    under_way = Entry.objects.filter(
        challenge=challenge_id, game__challenge=challenge_id, game__ended_at=None
    )
    for player_id, game_id in list(under_way.values_list("player", "game")):
        with suppress(Player.DoesNotExist, Game.DoesNotExist), quietly(player_id) as change:
            tries.keep(change.game(game_id))


@contextmanager
def _locked(challenge_id: UUID) -> Iterator[Challenge]:
    """The operator is no player, so this begins with the frame's second lock."""
    with transaction.atomic():
        yield Change.challenge(challenge_id)
