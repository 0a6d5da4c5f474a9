"""Deleting only what nobody can reach any more, and finishing what a stopped process left."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import islice
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import Q, QuerySet
from django.utils import timezone

from games import paging
from games.models import Challenge, Credential, Entry, FormerDevice, Player, Receipt
from games.play import entries
from games.play.changes import RECEIPTS_LAST, quietly

from . import batches, credentials, erasure, joining, steady_time
from .identity import SESSION_ENTRY
from .sessions import SessionStore

CLOSED_CHALLENGES_LAST = timedelta(days=90)
# By then the request that erased a player has ended, one way or another.
LEFT_OVER_AFTER = timedelta(minutes=2)


def finish_left_over() -> None:
    """A join is taken up at once, since its player's history is not served until it is done."""
    closed = Player.objects.filter(closed_at__isnull=False)
    for guest in closed.exclude(joins=None)[: batches.ROWS_A_BATCH]:
        joining.finish_joining(guest.pk)
    erased = closed.filter(joins=None, closed_at__lt=timezone.now() - LEFT_OVER_AFTER)
    for player in erased[: batches.ROWS_A_BATCH]:
        erasure.finish_erasing(player.pk)


def prune(*, dry_run: bool = False) -> dict[str, int]:
    now, clock = timezone.now(), steady_time.look(remember=not dry_run)
    cookies_last = timedelta(seconds=settings.SESSION_COOKIE_AGE)
    before = clock.ago(cookies_last) + cookies_last  # what expired before this has surely done so
    dead = _dead_credentials(before, now)
    players = _players_with_none_but(dead)
    sessions = Session.objects.filter(expire_date__lt=before)
    receipts = Receipt.objects.filter(created_at__lt=now - RECEIPTS_LAST)
    challenges = Challenge.objects.filter(closes_at__lt=clock.ago(CLOSED_CHALLENGES_LAST))
    counts = {
        "players": len(players),
        "credentials": len(dead),
        "sessions": sessions.count(),
        "receipts": receipts.count(),
        "challenges": challenges.count(),
    }
    if not dry_run:
        # Nothing can bring such a player back to life, so the list cannot go stale.
        for player_id in players:
            with suppress(Player.DoesNotExist):  # another host is pruning too
                erasure.erase(player_id, at_their_word=False)
        for batch in _batches(dead):
            batches.delete(Credential.objects.filter(pk__in=batch))
        batches.delete(sessions)
        batches.delete(receipts)
        _withdraw_all(Entry.objects.filter(challenge__in=challenges))
    return counts


def _withdraw_all(expired: QuerySet[Entry]) -> None:
    """The last entry to go takes its challenge with it."""
    for player_id, challenge_id in list(expired.values_list("player", "challenge")):
        with suppress(Player.DoesNotExist), batches.giving_way(), quietly(player_id) as change:
            entries.withdraw_player(change, challenge_id)


def _dead_credentials(before: datetime, now: datetime) -> set[str]:
    """Links and embeds' tokens that have expired, and browsers that no living session points to."""
    last_visit = before - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    idle = Q(kind=Credential.Kind.BROWSER, renewed_at__lt=last_visit)
    links = Q(kind=Credential.Kind.LINK, expires_at__lt=now - credentials.LINK_LASTS)
    browsers, tokens, unused = (
        {str(pk) for pk in Credential.objects.filter(test).values_list("pk", flat=True)}
        for test in (idle, Q(expires_at__lt=before), links)
    )
    if browsers:  # reading a page renews the session alone
        living, store = Session.objects.filter(expire_date__gte=before), SessionStore()
        for page in paging.pages(living, "pk", batches.ROWS_A_BATCH):
            browsers -= {store.decode(each.session_data).get(SESSION_ENTRY) for each in page}
    return browsers | tokens | unused


def _players_with_none_but(dead: set[str]) -> list[int]:
    players = Player.objects.filter(closed_at=None)
    # A player's last credential to be revoked was a device, which left its id behind.
    revoked = FormerDevice.objects.filter(player__isnull=False).values("player")
    found = set(players.filter(pk__in=revoked, credentials=None).values_list("pk", flat=True))
    for batch in _batches(dead):
        # One statement, so that a join meanwhile cannot hide a living credential from us.
        owners = Credential.objects.filter(pk__in=batch).values("player")
        pairs = list(players.filter(pk__in=owners).values_list("pk", "credentials"))
        living = {player_id for player_id, pk in pairs if str(pk) not in dead}
        found |= {player_id for player_id, _ in pairs} - living
    return sorted(found)


def _batches(keys: Iterable[Any]) -> Iterator[list[Any]]:
    rest = iter(keys)
    while batch := list(islice(rest, batches.ROWS_A_BATCH)):
        yield batch
