"""Remembers that a player has had a hint, or seen the solver's view of a deal."""

from games.models import Game

from .changes import changing, quietly
from .commands import require_in_play


def count_hint(game: Game) -> None:
    with quietly(game.player_id) as change:
        change.game(game.pk).hints += 1


def mark_coached(game: Game) -> None:
    if not (game.studied and game.assisted):
        with changing(game.player_id, game.pk) as change:
            game = change.game(game.pk)
            require_in_play(game, None, even_paused=True)
            game.studied = game.assisted = True


def mark_reviewed(game: Game) -> None:
    """The ended game stays as it was, but a restart of it that is still in play is assisted."""
    with changing(game.player_id, game.pk, within_budget=False) as change:
        change.game(game.pk).studied = True
        if (current := change.current) and current.deck == game.deck and not current.is_over:
            current.studied = current.assisted = True
