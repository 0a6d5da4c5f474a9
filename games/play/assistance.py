"""Remembers that a player has had a hint, or seen the solver's view of a deal."""

from collections.abc import Sequence

from games.engine.moves import Move
from games.models import Game

from . import advised
from .changes import changing, quietly
from .commands import require_in_play


def count_hint(asked: Game, moves: Sequence[Move]) -> None:
    with quietly(asked.player_id) as change:
        game = change.game(asked.pk)
        game.hints += 1
        advised.note(game, enumerate(map(str, moves), asked.cursor + 1))


def mark_coached(asked: Game, move: Move | None) -> None:
    if move or not (asked.studied and asked.assisted):
        with changing(asked.player_id, asked.pk) as change:
            game = change.game(asked.pk)
            require_in_play(game, None, even_paused=True)
            game.studied = game.assisted = True
            advised.note(game, [(asked.cursor + 1, str(move))] if move else [])


def mark_reviewed(game: Game) -> None:
    """The ended game stays as it was, but a restart of it that is still in play is assisted."""
    with changing(game.player_id, game.pk, within_budget=False) as change:
        change.game(game.pk).studied = True
        if (current := change.current) and current.deck == game.deck and not current.is_over:
            current.studied = current.assisted = True
