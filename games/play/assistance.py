"""Remembers that a player has had a hint, or seen the solver's view of a deal."""

from contextlib import suppress
from datetime import datetime

from django.db import transaction
from django.db.models import F

from games.models import Game, Player

from . import writes
from .commands import require_in_play
from .refusals import ConflictError


def mark_coached(game: Game) -> None:
    if not (game.studied and game.assisted):
        writes.write(game.player_id, game.pk, None, _mark)


def count_hint(game: Game) -> None:
    Game.objects.filter(pk=game.pk).update(hints=F("hints") + 1)


def mark_reviewed(game: Game) -> None:
    """The ended game stays as it was, but a restart of it that is still in play is assisted."""
    with transaction.atomic():
        player = Player.objects.locked(game.player_id)
        player.games.filter(pk=game.pk).update(studied=True)
        current = player.current_game
    if current and current.deck == game.deck and not current.is_over:
        with suppress(ConflictError):  # it has just ended
            mark_coached(current)


def _mark(player: Player, game: Game, now: datetime) -> None:
    require_in_play(game, None, even_paused=True)
    game.studied = game.assisted = True
    writes.save(player, game)
