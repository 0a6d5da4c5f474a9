"""A player's own mistakes as drills."""

from typing import Any

from games.engine import notation, rules
from games.engine.blindfold import blindfolded
from games.jobs import pool
from games.models import Mistake
from games.play import history
from games.players import progress
from games.solver.findings import Drill

from . import explanations, storage

AT_A_TIME = 8


def drills(player_id: int) -> list[dict[str, Any]]:
    """The latest that are not yet put right."""
    found = []
    for mistake in progress.open_mistakes(player_id, 2 * AT_A_TIME):
        if mistake.drill is None:
            progress.keep_drill(mistake, _made(mistake))
        if mistake.drill:
            found.append(explanations.shown(f"{mistake.game_id}:{mistake.move}", mistake.drill))
        if len(found) == AT_A_TIME:
            break
    return found


def _made(mistake: Mistake) -> dict[str, Any]:
    *before, played = notation.parse_moves(history.line(mistake.game))[: mistake.move]
    position = rules.replay(mistake.game.dealt, before)
    drill: Drill | None = pool.shared().run("drill", position, played)
    return storage.written(blindfolded(position), drill) if drill else {}
