"""A stored analysis, as the API gives it."""

from typing import Any

from games.engine import notation
from games.models import Game
from games.play import advised
from games.reviews import analyses
from games.solver.findings import Analysis

from . import moments


def shown(game: Game, found: Analysis, line: list[str]) -> dict[str, Any] | None:
    """None if the game has been played on since it was analyzed."""
    if len(line) != len(found.chances) - 1:
        return None
    is_secret = analyses.is_in_play_again(game)
    return {
        "chances": found.chances,
        "moments": moments.shown(game.dealt, notation.parse_moves(line), found.moments),
        "accuracy": found.accuracy,
        "has_decisions": found.has_decisions is not False,
        "advised": advised.numbers(game, line),
        "deal_verdict": None if is_secret else game.deal_verdict or found.deal_verdict,
        "losing_move": None if is_secret else found.losing_move,
    }
