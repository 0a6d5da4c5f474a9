"""A game with its whole line, for a client that has the rules itself."""

from uuid import UUID

from games import rows
from games.models import Game

from . import history
from .changes import own_game


def record(player_id: int, game_id: UUID) -> tuple[Game, list[str]]:
    """The id may also be the one that the game first had."""
    game = rows.find(Game, imported_from=game_id, player_id=player_id)
    found = history.with_lines([game or own_game(player_id, game_id)])
    if not found:
        raise Game.DoesNotExist
    return next(iter(found.items()))
