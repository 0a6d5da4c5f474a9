"""What `include` adds to the rows of history."""

from collections.abc import Collection
from typing import Any

from games.api.reviews import findings
from games.models import Game
from games.play import history
from games.reviews import analyses

from .summary import Summary

FIELDS = {"moves": "line", "analysis": "analysis"}  # a row's `moves` is their count


def rows(player_id: int, games: list[Game], parts: Collection[str]) -> list[dict[str, Any]]:
    found = Summary.rows(player_id, games)
    lines = history.whole_lines(games if parts else [])
    for row, game in zip(found, games, strict=True) if parts else ():
        line = lines[game.pk][: game.cursor]
        if "moves" in parts:
            row["line"] = line
        if "analysis" in parts:
            stored = analyses.stored(game)
            row["analysis"] = stored and findings.shown(game, stored, line)
    return found
