"""Which drills a player has solved.

A drill of the course is known by its id, and one of the player's own mistakes by its game and move.
"""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from games.models import Game, Mistake, Player
from games.play.changes import quietly
from games.play.results import mistakes

MAX_SOLVED = 1000  # far more than any course has
COURSE_ID = "[0-9a-f]{8}"


def of(player_id: int) -> dict[str, object]:
    solved, waiting = Player.objects.values_list("drills", "open_mistakes").get(pk=player_id)
    return {"solved": solved or [], "mistakes": waiting}


def add(player: Player, ids: Iterable[str] | None) -> None:
    """Call this inside the frame, which saves the player."""
    if ids := set(ids or ()):
        player.drills = sorted({*(player.drills or ()), *ids})[:MAX_SOLVED]


def note(player_id: int, ids: list[str], own: Iterable[tuple[UUID, int]]) -> None:
    """A mistake that is not this player's, or is gone, is passed over."""
    with quietly(player_id) as change:
        add(change.player, ids)
        for game_id, move in own:
            if (game := change.find(game_id)) and game.mistakes.filter(move=move).exists():
                game.solved = sorted({*(game.solved or ()), move})
                mistakes.recount(game)


def open_mistakes(player_id: int, count: int) -> list[Mistake]:
    """The mistakes that are still to be put right, from the latest game back."""
    games = Game.objects.filter(player=player_id, open_mistakes__gt=0).order_by("-ended_at")
    found = Mistake.objects.filter(game__in=list(games.values_list("pk", flat=True)[:count]))
    in_order = found.select_related("game").order_by("-game__ended_at", "move")
    return [each for each in in_order if mistakes.is_open(each, each.game)][:count]


def keep_drill(mistake: Mistake, drill: dict[str, Any]) -> None:
    """An empty drill records that the mistake makes no drill."""
    mistake.drill = drill
    with quietly(mistake.game.player_id) as change:
        if game := change.find(mistake.game_id):
            Mistake.objects.filter(pk=mistake.pk).update(drill=drill)
            mistakes.recount(game)
