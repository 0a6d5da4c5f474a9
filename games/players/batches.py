"""Long work on one player's rows, cut into batches so short that nobody else waits for one."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar

from django.db import close_old_connections, connection
from django.db.models import QuerySet

from games.models import Game, Player

ROWS_A_BATCH = 300
GAMES_A_BATCH, MOVES_A_BATCH = 20, 2500


class HasMoves(Protocol):
    @property
    def length(self) -> int: ...


Sized = TypeVar("Sized", bound=HasMoves)


@contextmanager
def giving_way() -> Iterator[None]:
    """Goes around one transaction. On SQLite it then rests as long, so that others can write."""
    began = time.monotonic()
    yield
    if not connection.in_atomic_block:
        close_old_connections()  # back to PostgreSQL's pool
        time.sleep(time.monotonic() - began if connection.vendor == "sqlite" else 0)


def in_batches(games: Iterable[Sized], max_moves: int = MOVES_A_BATCH) -> Iterator[list[Sized]]:
    """A game that is longer than a batch has one to itself."""
    batch: list[Sized] = []
    for game in games:
        is_full = (
            len(batch) == GAMES_A_BATCH or sum(g.length for g in batch) + game.length > max_moves
        )
        if batch and is_full:
            yield batch
            batch = []
        batch.append(game)
    if batch:
        yield batch


def some_games(player: Player) -> list[Game]:
    """A batch of the player's oldest games, all of one mode."""
    oldest = list(player.games.order_by("created_at")[: 2 * GAMES_A_BATCH])
    return next(in_batches(game for game in oldest if game.ruleset == oldest[0].ruleset), [])


def first_keys(rows: QuerySet[Any]) -> list[Any]:
    return list(rows.values_list("pk", flat=True)[:ROWS_A_BATCH])


def delete(rows: QuerySet[Any]) -> None:
    while keys := first_keys(rows):
        with giving_way():
            rows.filter(pk__in=keys).delete()
