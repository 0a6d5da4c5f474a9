"""What a player can do to a game."""

from collections.abc import Callable, Sequence
from typing import NamedTuple
from uuid import UUID

from games.engine.best_finish import best_finish
from games.engine.moves import Move
from games.models import Game

from . import clock, history, lifecycle
from .changes import changing, own_game
from .refusals import Conflict, ConflictError
from .snapshot import Snapshot


class CommandRequest(NamedTuple):
    """Who asks, about which game, and on what terms."""

    player_id: int
    game_id: UUID
    version: int | None = None
    request_id: str | None = None


def move(command: CommandRequest, moves: Sequence[Move]) -> Snapshot:
    return _carry_out(command, lambda game: history.extend(game, moves))


def undo(command: CommandRequest, to: int | None = None) -> Snapshot:
    def take_back(game: Game) -> None:
        game.undos += to != game.cursor
        history.rewind(game, game.cursor - 1 if to is None else to)

    return _carry_out(command, take_back)


def redo(command: CommandRequest) -> Snapshot:
    return _carry_out(command, history.advance)


def finish(command: CommandRequest) -> Snapshot:
    # The answer is cached, so the search does not run under the lock.
    best_finish(own_game(command.player_id, command.game_id).position)

    def play_out(game: Game) -> None:
        if (line := best_finish(game.position)) is None:
            raise ConflictError(Conflict.CANNOT_FINISH)
        history.extend(game, line)

    return _carry_out(command, play_out)


def set_paused(command: CommandRequest, *, paused: bool) -> Snapshot:
    def switch(game: Game) -> None:
        game.status = Game.Status.PAUSED if paused else Game.Status.PLAYING

    return _carry_out(command, switch, even_paused=True)


def resign(command: CommandRequest) -> Snapshot:
    with changing(command.player_id, command.game_id, command.request_id) as change:
        game = change.game(command.game_id)
        if not change.is_repeat:
            require_in_play(game, command.version, even_paused=True)
            lifecycle.end(game, max(change.now, game.started_at or game.created_at))
    return change.answer()


def heartbeat(command: CommandRequest, tab: str, *, visible: bool) -> Snapshot:
    with changing(command.player_id, command.game_id) as change:
        game = change.game(command.game_id)
        clock.note_tab(change.player, game, tab, change.now, visible=visible)
        # A tab that is hidden must not keep the clock going for another that has gone silent.
        matters = visible or not change.player.visible_tabs
        if matters and not game.is_over:
            clock.tick(game, change.now, watched=visible)
    return change.answer()


def require_in_play(game: Game, version: int | None, *, even_paused: bool = False) -> None:
    if version is not None and version != game.version:
        raise ConflictError(Conflict.STALE_VERSION)
    if game.is_over:
        raise ConflictError(Conflict.GAME_OVER)
    if game.status == Game.Status.PAUSED and not even_paused:
        raise ConflictError(Conflict.PAUSED)


def _carry_out(
    command: CommandRequest, act: Callable[[Game], None], *, even_paused: bool = False
) -> Snapshot:
    with changing(command.player_id, command.game_id, command.request_id) as change:
        game = change.game(command.game_id)
        if not change.is_repeat:
            require_in_play(game, command.version, even_paused=even_paused)
            act(game)
            if game.cursor and game.started_at is None:
                lifecycle.begin(game, change.now)
            clock.tick(game, change.now)
            if game.position.won:
                lifecycle.end(game, change.now)
            else:
                game.version += 1
    return change.answer()
