"""Deleting only what nobody can reach any more."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from itertools import groupby, islice
from operator import itemgetter
from typing import Any

from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Credential, Player, Receipt
from games.play.writes import RECEIPTS_LAST

from . import belongings
from .identity import SESSION_ENTRY
from .sessions import SessionStore

# For a host whose clock is behind ours, and a visit that is under way.
GRACE = timedelta(hours=1)
ROWS_AT_ONCE = 500  # so that moves never wait long for the database


def prune(*, dry_run: bool = False) -> dict[str, int]:
    now = timezone.now()
    dead = _dead_credentials(now - GRACE)
    players = _players_with_none_but(dead)
    sessions = Session.objects.filter(expire_date__lt=now - GRACE)
    receipts = Receipt.objects.filter(created_at__lt=now - RECEIPTS_LAST)
    counts = {
        "players": len(players),
        "credentials": len(dead),
        "sessions": sessions.count(),
        "receipts": receipts.count(),
    }
    if not dry_run:
        # Nothing can bring such a player back to life, so the list cannot go stale.
        for player_id in players:
            with _giving_way(), suppress(Player.DoesNotExist):  # another host is pruning too
                belongings.erase(player_id)
        for batch in _batches(dead):
            with _giving_way():
                Credential.objects.filter(pk__in=batch).delete()
        _delete(sessions)
        _delete(receipts)
    return counts


def _dead_credentials(before: datetime) -> set[str]:
    """Links and embeds' tokens that have expired, and browsers that no living session points to."""
    browsers = Credential.objects.filter(kind=Credential.Kind.BROWSER, renewed_at__lt=before)
    links = Credential.objects.filter(expires_at__lt=before)
    dead = {str(pk) for pk in (browsers | links).values_list("pk", flat=True).iterator()}
    living, store = Session.objects.filter(expire_date__gte=before), SessionStore()
    for data in living.values_list("session_data", flat=True).iterator():
        dead.discard(store.decode(data).get(SESSION_ENTRY, ""))
    return dead


def _players_with_none_but(dead: set[str]) -> list[int]:
    # One statement, so that a join meanwhile cannot hide a living credential from us.
    pairs = Player.objects.order_by("pk").values_list("pk", "credentials").iterator()
    return [
        player_id
        for player_id, own in groupby(pairs, itemgetter(0))
        if all(pk is None or str(pk) in dead for _, pk in own)
    ]


def _delete(rows: QuerySet[Any]) -> None:
    while batch := list(rows.order_by("pk").values_list("pk", flat=True)[:ROWS_AT_ONCE]):
        with _giving_way():
            rows.filter(pk__in=batch).delete()


@contextmanager
def _giving_way() -> Iterator[None]:
    """SQLite's lock goes to whoever polls at the right moment, so moves need it free often."""
    began = time.monotonic()
    yield
    if connection.vendor == "sqlite":
        time.sleep(time.monotonic() - began)


def _batches(keys: Iterable[Any]) -> Iterator[list[Any]]:
    rest = iter(keys)
    while batch := list(islice(rest, ROWS_AT_ONCE)):
        yield batch
