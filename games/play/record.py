"""A game with its deck and whole line, for a client that has the rules itself."""

from typing import Any
from uuid import UUID

from . import writes
from .snapshot import snapshot


def record(player_id: int, game_id: UUID) -> dict[str, Any]:
    game, version = writes.own_game(player_id, game_id), None
    line: list[str] = []
    while game.version != version:  # or a command in between would mix two lines
        version = game.version
        line = list(game.moves.order_by("number").values_list("text", flat=True))
        game = writes.own_game(player_id, game_id)
    return {
        "game": snapshot(game),
        "deck": game.deck,
        "line": line,
        "elapsed_ms": game.elapsed_ms,
        "dealt_at": game.created_at,
        "started_at": game.started_at,
        "hints": game.hints,
        "undos": game.undos,
    }
