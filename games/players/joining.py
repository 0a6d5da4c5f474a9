"""Making two players one."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.models import Credential, Player
from games.play import endings, push, results, writes
from games.play.snapshot import current_snapshot

from .identity import digest_of


class BadCodeError(Exception):
    pass


def join(caller: Credential, code: str) -> int:
    """The caller's credential comes to mean the code's player, whose id this gives."""
    alive = Q(kind=Credential.Kind.RECOVERY) | Q(
        kind=Credential.Kind.LINK, expires_at__gt=timezone.now()
    )
    links = Credential.objects.filter(alive, digest=digest_of(code))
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
        _merge(players[caller.player_id], players[link.player_id])
    push.close_sockets(caller.player_id)
    push.push(link.player_id, push.game_message(current_snapshot(link.player_id)))
    return link.player_id


def _merge(guest: Player, host: Player) -> None:
    host.seq = max(host.seq, guest.seq)  # the guest's tabs keep the highest that they have seen
    if guest.created_at < host.created_at:  # its browser may still hold games from back then
        Player.objects.filter(pk=host.pk).update(created_at=guest.created_at)
    own, current = guest.current_game, host.current_game or guest.current_game
    if own and own != current and not own.is_over:
        writes.save(host, endings.abandon(own, timezone.now()))
    guest.games.update(player=host)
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
