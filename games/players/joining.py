"""Making two players one."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.models import Credential, Player
from games.play import endings, entries, push, results, writes
from games.play.snapshot import current_snapshot

from .identity import digest_of


class BadCodeError(Exception):
    pass


def player_of(code: str) -> Player:
    if (link := _links(code).select_related("player__current_game").first()) is None:
        raise BadCodeError
    return link.player


def join(caller: Credential, code: str, *, keep_game: bool = False) -> int:
    """The caller's credential comes to mean the code's player, whose id this gives."""
    links = _links(code)
    with transaction.atomic():
        if (link := links.first()) is None:
            raise BadCodeError
        if link.player_id == caller.player_id:
            return caller.player_id
        # In a fixed order, so that two players who join each other cannot deadlock.
        both = Player.objects.select_for_update().filter(pk__in=[link.player_id, caller.player_id])
        players = {player.pk: player for player in both.order_by("pk")}
        if caller.player_id not in players:
            raise Player.DoesNotExist
        if not links.exists():  # someone else used it while we waited
            raise BadCodeError
        links.filter(kind=Credential.Kind.LINK).delete()
        Credential.objects.filter(pk=caller.pk).update(player=link.player_id)
        _merge(players[caller.player_id], players[link.player_id], keep_game)
    push.close_sockets(caller.player_id)
    push.push(link.player_id, push.game_message(current_snapshot(link.player_id)))
    return link.player_id


def _links(code: str) -> QuerySet[Credential]:
    alive = Q(kind=Credential.Kind.RECOVERY) | Q(
        kind=Credential.Kind.LINK, expires_at__gt=timezone.now()
    )
    return Credential.objects.filter(alive, digest=digest_of(code))


def _merge(guest: Player, host: Player, keep_game: bool) -> None:
    host.seq = max(host.seq, guest.seq)  # the guest's tabs keep the highest that they have seen
    if guest.created_at < host.created_at:  # its browser may still hold games from back then
        Player.objects.filter(pk=host.pk).update(created_at=guest.created_at)
    current, left = host.current_game, guest.current_game
    if current is None or (keep_game and left and not left.is_over):
        current, left = left, current
    if left and not left.is_over:
        writes.save(host, endings.abandon(left, timezone.now()))
    guest.games.update(player=host)
    entries.merge(guest, host)
    guest.awaited_verdicts.update(player=host)
    guest.receipts.exclude(request_id__in=host.receipts.values("request_id")).update(player=host)
    guest.delete()

    if current:
        host.current_game = current = host.games.get(pk=current.pk)
        studied = host.games.filter(studied=True, deck=current.deck)
        current.assisted |= not current.is_over and studied.exists()
        writes.save(host, current)
    endings.hold_verdicts(host, current)
    results.recount(host)
