"""Which drills a player has solved.

A drill of the course is known by its id, and one of the player's own mistakes by its game and move.
"""

import re
from collections.abc import Iterable
from typing import Any
from uuid import UUID

from games.models import Game, Mistake, Player
from games.play.changes import quietly
from games.play.results import mistakes

from . import practice

MAX_SOLVED = 2000  # far more than any course has
COURSE_ID = "[0-9a-f]{8}"
MISTAKE_ID = r"([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}):([0-9]{1,5})"


def of(player_id: int) -> dict[str, object]:
    solved, waiting = Player.objects.values_list("drills", "open_mistakes").get(pk=player_id)
    return {"solved": solved or [], "mistakes": waiting}


def add(player: Player, ids: Iterable[str] | None) -> None:
    """Call this inside the frame, which saves the player."""
    if ids := set(ids or ()):
        player.drills = sorted({*(player.drills or ()), *ids})[:MAX_SOLVED]


def note(player_id: int, ids: Iterable[str], *, solved: bool) -> None:
    """`solved` means at the first try. A mistake that is not this player's is passed over."""
    with quietly(player_id) as change:
        for given in ids:
            if re.fullmatch(COURSE_ID, given):
                drill_id, is_new = given, False
                add(change.player, [given] if solved else ())
            elif mistake := own_mistake(player_id, given):
                drill_id = id_of(mistake)
                is_new = solved and _put_right(change.game(mistake.game_id), mistake.move)
            else:
                continue
            practice.note(change.player, drill_id, change.now, solved=solved, is_new_mistake=is_new)


def id_of(mistake: Mistake) -> str:
    """By its game's first id, so that it is the same after an import."""
    return f"{mistake.game.origin}:{mistake.move}"


def own_mistake(player_id: int, drill_id: str) -> Mistake | None:
    """Its game may be named by either of its ids."""
    if not (parts := re.fullmatch(MISTAKE_ID, drill_id)):
        return None
    own = Game.objects.filter(player=player_id)
    games = own.with_origin([UUID(parts[1])]) or [*own.filter(pk=parts[1])]
    found = Mistake.objects.filter(game__in=games, move=int(parts[2])).select_related("game")
    return found.exclude(reason="left_game").first()


def _put_right(game: Game, move: int) -> bool:
    """False if it had been already."""
    is_new = move not in (game.solved or ())
    game.solved = sorted({*(game.solved or ()), move})
    mistakes.recount(game)
    return is_new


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
