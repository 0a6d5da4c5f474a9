"""The trophies and medals that a player has been told of, so that each is announced once."""

from collections.abc import Iterable

from games.models import Player
from games.play.changes import quietly

MAX_ANNOUNCED = 1500  # every medal of forty years


def of(player_id: int) -> set[str]:
    return set(Player.objects.values_list("announced", flat=True).get(pk=player_id) or ())


def add(player: Player, ids: Iterable[str] | None) -> None:
    """Call this inside the frame, which saves the player."""
    if new := sorted({*(ids or ())} - {*(player.announced or ())}):
        player.announced = [*(player.announced or ()), *new][-MAX_ANNOUNCED:]


def note(player_id: int, ids: Iterable[str]) -> None:
    with quietly(player_id) as change:
        add(change.player, ids)
