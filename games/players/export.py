"""A copy of everything that is stored about a player."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import F, Q

from games.models import Entry, Game, Player
from games.play import history
from games.play.snapshot import summaries

from . import batches, credentials, options

GAMES_A_PAGE = 100


def head(player_id: int) -> dict[str, Any]:
    player = Player.objects.get(pk=player_id)
    devices = credentials.listed(player_id, credentials.DEVICES)
    tokens = credentials.listed(player_id, credentials.TOKENS)
    return {
        "options": options.of(player),
        "stats_since": player.stats_since,
        "drills": player.drills or [],
        "devices": list(devices.values("id", "kind", "created_at", "renewed_at")),
        "tokens": list(tokens.values("id", "created_at", scope=F("kind"))),
    }


def lists(player_id: int) -> dict[str, Iterator[list[dict[str, Any]]]]:
    return {"games": _games(player_id), "entries": _entries(player_id)}


def foot(player_id: int) -> dict[str, Any]:
    """Read this last: a join or an erasure may have begun since the first page."""
    settled = Player.objects.filter(pk=player_id, closed_at=None, guests=None)
    return {"whole": settled.exists()}


def _games(player_id: int) -> Iterator[list[dict[str, Any]]]:
    since = Player.objects.values_list("stats_since", flat=True).get(pk=player_id)
    rest = own = Game.objects.filter(player=player_id).order_by("created_at", "id")
    while page := list(rest[:GAMES_A_PAGE]):
        for batch in batches.in_batches(page):
            games, lines = _with_lines(batch)
            rows = summaries(player_id, games)
            yield [
                row | _rest_of(game, lines[game.pk], since)
                for game, row in zip(games, rows, strict=True)
            ]
        last = page[-1]
        later = Q(created_at__gt=last.created_at) | Q(id__gt=last.pk)
        rest = own.filter(later, created_at__gte=last.created_at)


def _rest_of(game: Game, line: list[str], since: datetime | None) -> dict[str, Any]:
    return {
        "deck": game.deck,
        "moves": line[: game.cursor],
        "redo": line[game.cursor :],
        "dealt_at": game.created_at,
        "imported_from": game.imported_from,
        "solved": game.solved or [],
        "studied": game.studied,
        "left_out": game.is_left_out(since),
    }


def _with_lines(games: list[Game]) -> tuple[list[Game], dict[UUID, list[str]]]:
    """Read again if one has been played on meanwhile, so that each fits its line."""
    same = Game.objects.filter(pk__in=[game.pk for game in games]).order_by("created_at", "id")
    while True:
        lines = history.whole_lines(games)
        if list(same.values_list("version", flat=True)) == [game.version for game in games]:
            return games, lines
        games = list(same.all())


def _entries(player_id: int) -> Iterator[list[dict[str, Any]]]:
    own = Entry.objects.filter(player=player_id).order_by("joined_at", "id")
    shown, at = own.values("challenge", "name", "host", "game", "joined_at"), 0
    while page := list(shown[at : at + batches.ROWS_A_BATCH]):
        yield [dict(row) for row in page]
        at += len(page)
