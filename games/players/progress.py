"""Which drills a player has solved: the course's by their ids, and their own mistakes by move."""

from collections.abc import Iterable
from uuid import UUID

from games.models import Mistake, Player
from games.play.changes import quietly

MAX_SOLVED = 1000  # far more than any course has
COURSE_ID = "[0-9a-f]{8}"


def solved(player_id: int) -> list[str]:
    return Player.objects.values_list("drills", flat=True).get(pk=player_id) or []


def add(player: Player, ids: Iterable[str] | None) -> None:
    """Call this inside the frame, which saves the player."""
    if ids := set(ids or ()):
        player.drills = sorted({*(player.drills or ()), *ids})[:MAX_SOLVED]


def note(player_id: int, ids: list[str], mistakes: Iterable[tuple[UUID, int]]) -> None:
    """A mistake that is not this player's, or is gone, is passed over."""
    with quietly(player_id) as change:
        add(change.player, ids)
        for game_id, move in mistakes:
            if (game := change.find(game_id)) and game.mistakes.filter(move=move).exists():
                game.solved = sorted({*(game.solved or ()), move})


def open_mistakes(player_id: int) -> list[int]:
    """The ids of those that are still to be put right, from the latest game back."""
    own = Mistake.objects.filter(game__player=player_id).exclude(reason="left_game")
    usable = own.filter(drill__isnull=True) | own.filter(drill__has_key="tries")
    found = usable.order_by("-game__ended_at", "move").values_list("pk", "move", "game__solved")
    return [pk for pk, move, done in found if move not in (done or ())]
