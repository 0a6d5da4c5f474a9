"""Which drills a player has solved: the course's by their ids, and their own mistakes by move."""

from collections.abc import Iterable
from uuid import UUID

from django.db import transaction

from games.models import Game, Mistake, Player

MAX_SOLVED = 1000  # far more than any course has
COURSE_ID = "[0-9a-f]{8}"


def solved(player_id: int) -> list[str]:
    return Player.objects.values_list("drills", flat=True).get(pk=player_id) or []


def add(player: Player, ids: Iterable[str] | None) -> None:
    """Call this with the player locked."""
    if ids := set(ids or ()):
        player.drills = sorted({*(player.drills or ()), *ids})[:MAX_SOLVED]
        player.save(update_fields=["drills"])


@transaction.atomic
def note(player_id: int, ids: list[str], mistakes: Iterable[tuple[UUID, int]]) -> None:
    """A mistake that is not this player's, or is gone, is passed over."""
    add(Player.objects.locked(player_id), ids)
    for game_id, move in mistakes:
        own = Game.objects.filter(pk=game_id, player=player_id, mistakes__move=move)
        if game := own.first():
            game.solved = sorted({*(game.solved or ()), move})
            game.save(update_fields=["solved"])


def open_mistakes(player_id: int) -> list[int]:
    """The ids of those that are still to be put right, from the latest game back."""
    own = Mistake.objects.filter(game__player=player_id).exclude(reason="left_game")
    usable = own.filter(drill__isnull=True) | own.filter(drill__has_key="tries")
    found = usable.order_by("-game__ended_at", "move").values_list("pk", "move", "game__solved")
    return [pk for pk, move, done in found if move not in (done or ())]
