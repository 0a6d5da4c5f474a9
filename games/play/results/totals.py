"""Adding games up, by the table in games/models/statistics.py."""

from collections import defaultdict
from typing import Any

from games import rows
from games.engine.ruleset import Ruleset
from games.models import Game, GameQuerySet
from games.models.statistics import STREAKS, TOTALS

Totals = dict[str, Any]

NO_GAMES: Totals = {name: total.combined() for name, total in TOTALS.items()}
NO_GAMES |= dict.fromkeys(STREAKS, 0)


def of_game(game: Game | None) -> Totals:
    if not (game and game.counts):
        return NO_GAMES
    return {name: total.combined(total.of(game)) for name, total in TOTALS.items()}


def grouped(games: GameQuerySet, *keys: str, limited: bool) -> list[tuple[Any, Totals]]:
    """Of the limited games or the others, for each value of these columns."""
    # Without the bank, unlimited games are read from an index alone.
    wanted = {name: total for name, total in TOTALS.items() if limited or total.column != "vegas"}
    chosen = games.filter(passes__gt=0) if limited else games.filter(passes=0)
    sums = {f"total_{name}": total.in_sql() for name, total in wanted.items()}
    found = []
    for row in rows.unconverted(chosen.values_list(*keys).annotate(**sums)):
        known = zip(wanted, row[len(keys) :], strict=True)
        found.append((row[: len(keys)], NO_GAMES | {k: int(v) for k, v in known if v is not None}))
    return found


def by_mode(games: GameQuerySet) -> dict[Ruleset, Totals]:
    """With the streaks. A mode with no games is left out."""
    runs: dict[tuple[int, int], list[int]] = defaultdict(lambda: [0])
    ended = games.exclude(ended_at=None).order_by("ended_at", "started_at")
    for draw, passes, status in rows.unconverted(ended.values_list("draw", "passes", "status")):
        if status == "won":
            runs[draw, passes][-1] += 1
        else:
            runs[draw, passes].append(0)
    return {
        Ruleset(key[0], key[1] or None): totals
        | {"current_streak": runs[key][-1], "best_streak": max(runs[key])}
        for limited in (False, True)
        for key, totals in grouped(games, "draw", "passes", limited=limited)
    }
