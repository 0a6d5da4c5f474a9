"""A player's own mistakes as drills."""

from collections.abc import Iterable, Iterator
from itertools import islice

from games.api.common.habits import LESSONS
from games.engine import notation, rules
from games.engine.blindfold import blindfolded
from games.jobs import pool
from games.models import Mistake
from games.play import history
from games.players import progress
from games.solver.findings import Drill

from . import explanations, storage
from .explanations import Shown

AT_A_TIME = 8


def drills(player_id: int) -> list[Shown]:
    """The latest that are not yet put right."""
    return list(islice(as_drills(progress.open_mistakes(player_id, 2 * AT_A_TIME)), AT_A_TIME))


def as_drills(found: Iterable[Mistake]) -> Iterator[Shown]:
    """The solver makes each the first time that it is asked for. Some make none."""
    for mistake in found:
        if mistake.drill is None:
            progress.keep_drill(mistake, _made(mistake))
        if mistake.drill:
            theme = LESSONS[mistake.cause].theme
            yield explanations.shown(progress.id_of(mistake), theme, mistake.drill)


def _made(mistake: Mistake) -> storage.Row:
    *before, played = notation.parse_moves(history.line(mistake.game))[: mistake.move]
    position = rules.replay(mistake.game.dealt, before)
    drill: Drill | None = pool.shared().run("drill", position, played)
    return storage.written(blindfolded(position), drill) if drill else {}
