"""One player's totals and history."""

from collections import Counter
from datetime import datetime
from typing import Any

from games import rows
from games.models import Game, GameQuerySet, Player, Result
from games.play.results import totals
from games.play.results.mistakes import by_kind, parts_of
from games.play.results.totals import Totals

from . import strength
from .figures import by_name

FILTERS = {
    "draw": "draw",
    "passes": "passes",
    "level": "level",
    "status": "status",
    "kind": "kind",
    "since": "started_at__gte",
    "until": "started_at__lte",
}


def history(player_id: int, query: dict[str, Any]) -> GameQuerySet:
    filters = {lookup: query[name] for name, lookup in FILTERS.items() if name in query}
    return Game.objects.filter(player=player_id, started_at__isnull=False, **filters)


def stats_since(player_id: int) -> datetime | None:
    """When the player last started their statistics afresh."""
    if (player := rows.find(Player, id=player_id)) is None:
        raise Player.DoesNotExist
    return player.stats_since


def counted(player_id: int, query: dict[str, Any]) -> GameQuerySet:
    return history(player_id, query).counted().not_left_out(stats_since(player_id))


def by_mode(player_id: int, query: dict[str, Any]) -> dict[str, Totals]:
    stored = rows.find_all(Result, player_id=player_id)
    if FILTERS.keys() & query.keys() or any(row.stale_at for row in stored):
        found = totals.by_mode(counted(player_id, query))
    else:
        found = {row.ruleset: vars(row) for row in stored}
    rated = {mode.name: strength.of_totals(mode, own) for mode, own in found.items()}
    return {
        name: figures | {"strength": (own := rated.get(name)) and own._asdict()}
        for name, figures in by_name(found).items()
    }


def mistakes(player_id: int, query: dict[str, Any], by: str) -> tuple[int, Counter[str]]:
    """How many games are analyzed, and their mistakes by `reason` or by `cause`."""
    of_mode = {name: query[name] for name in ("draw", "passes") if name in query}
    stored = list(Result.objects.filter(player=player_id, **of_mode))
    if (FILTERS.keys() & query.keys()) - of_mode.keys() or any(row.stale_at for row in stored):
        games = counted(player_id, query).filter(accuracy__isnull=False)
        analyzed, counts = games.count(), Counter(by_kind(games))
    else:
        analyzed = sum(row.analyzed for row in stored)
        counts = sum((Counter(row.mistake_counts) for row in stored), Counter())
    named: Counter[str] = Counter()
    for kind, count in counts.items():
        named[parts_of(kind)[by]] += count
    return analyzed, named
