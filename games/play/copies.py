"""Two copies of one game, as an import or a join brings together. It counts once.

The page follows the same rule for its own copies, in sync/conflicts.js.
"""

from hashlib import sha256
from uuid import UUID, uuid4

from games.models import Game

from . import advised, history, lifecycle, tries
from .changes import Change

Line = list[str]


def continues(line: Line, start: Line) -> bool:
    return line[: len(start)] == start


def side_line_origin(origin: UUID, line: Line) -> UUID:
    """The same wherever this line of this game is kept apart, so that it is kept only once."""
    return UUID(bytes=sha256(" ".join([str(origin), *line]).encode()).digest()[:16])


def may_be_side_line(game: Game) -> bool:
    return game.kind == Game.Kind.CUSTOM and game.is_over


def merge(change: Change, held: Game, brought: Game, brought_line: Line) -> bool:
    """The better copy stands. Gives whether the other's line differs, and so is kept apart."""
    held_line = history.line(held)
    lines = {held.pk: held_line, brought.pk: brought_line}
    is_current = change.player.current_game_id == brought.pk
    if _is_better(brought, brought_line, held, held_line, is_current=is_current):
        better, lesser = brought, held
    else:
        better, lesser = held, brought
    better.studied |= lesser.studied
    advised.merge(better, lesser)
    if change.player.current_game_id == lesser.pk:
        change.player.current_game_id = better.pk
        if better.status == Game.Status.ABANDONED:
            lifecycle.reopen(better)
    better.assisted |= lesser.assisted and not better.is_over

    differs = not continues(lines[better.pk], lines[lesser.pk])
    origin = side_line_origin(lesser.origin, lines[lesser.pk])
    is_new = differs and not change.copy_of(origin)
    if is_new or tries.is_try(lesser):
        _keep_apart(change, lesser, origin if is_new else uuid4())
    else:
        change.remove(lesser)
    return is_new


def _is_better(game: Game, line: Line, other: Game, other_line: Line, *, is_current: bool) -> bool:
    """A win, or else the line that goes further, or else the one that is being played."""
    if Game.Status.WON in (game.status, other.status):
        return other.status != Game.Status.WON
    if line == other_line:
        return bool(game.started_at and not other.started_at)
    return continues(line, other_line) or (is_current and not continues(other_line, line))


def _keep_apart(change: Change, game: Game, origin: UUID) -> None:
    """It stays in the history, as a game that never counts."""
    if not game.is_over:
        lifecycle.end(game, change.now)
    tries.keep(game)
    game.kind, game.deal, game.date, game.level = Game.Kind.CUSTOM, None, None, ""
    game.imported_from, game.first_try, game.chance_lost = origin, False, None
    game.version += 1
