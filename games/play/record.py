"""A game with its deck and whole line, for a client that has the rules itself."""

from typing import Any
from uuid import UUID

from games import rows
from games.models import Game

from .changes import own_game
from .snapshot import snapshot


def record(player_id: int, game_id: UUID) -> dict[str, Any]:
    """The id may also be the one that the game first had."""
    copy = rows.find(Game, imported_from=game_id, player_id=player_id)
    game, version = copy or own_game(player_id, game_id), None
    line: list[str] = []
    while game.version != version:  # or a command in between would mix two lines
        version = game.version
        line = list(game.moves.order_by("number").values_list("text", flat=True))
        game = own_game(player_id, game.pk)
    return {
        "game": snapshot(game),
        "origin": game.origin,
        "deck": game.deck,
        "line": line,
        "elapsed_ms": game.elapsed_ms,
        "dealt_at": game.created_at,
        "started_at": game.started_at,
        "ended_at": game.ended_at,
        "hints": game.hints,
        "undos": game.undos,
    }
