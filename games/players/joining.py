"""Making two players one."""

from collections.abc import Callable
from operator import attrgetter

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.models import AwaitedVerdict, Credential, Game, Player, Receipt, mode
from games.play import endings, entries, history, push, recounts, site_totals, usage, writes
from games.play.snapshot import current_snapshot

from . import belongings, imports, progress, steps
from .identity import digest_of


class BadCodeError(Exception):
    pass


def player_of(code: str) -> Player:
    if (link := _links(code).select_related("player__current_game").first()) is None:
        raise BadCodeError
    return link.player


def join(
    caller: Credential,
    code: str,
    *,
    keep_game: bool = False,
    joined: Callable[[], None] = lambda: None,
) -> int:
    """The caller's credential comes to mean the code's player, whose id this gives.

    `joined` is called as soon as it does, before the caller's earlier games have followed.
    """
    links = _links(code)
    with transaction.atomic():
        if (link := links.first()) is None:
            raise BadCodeError
        if is_new := link.player_id != caller.player_id:
            players = belongings.lock_with_guests(link.player_id, caller.player_id)
            if caller.player_id not in players or players[caller.player_id].closed_at:
                raise Player.DoesNotExist
            if not links.filter(player=link.player_id).exists():  # used while we waited
                raise BadCodeError
            links.filter(kind=Credential.Kind.LINK).delete()
            Credential.objects.filter(pk=caller.pk).update(player=link.player_id)
            _begin(players[caller.player_id], players[link.player_id], keep_game)
    joined()
    if is_new:
        push.close_sockets(caller.player_id)
        push.push(link.player_id, push.game_message(current_snapshot(link.player_id)))
        finish_joining(caller.player_id)
    return link.player_id


def finish_joining(guest_id: int) -> None:
    """Hand a closed player's games over. On the way, their host may join another or be erased."""
    guests, host_id = Player.objects.filter(pk=guest_id), None
    while heading := guests.values_list("joins", flat=True).first():
        host_id = heading
        with steps.giving_way():
            players = belongings.lock_with_guests(guest_id, host_id)
            if (guest := players.get(guest_id)) and guest.joins_id == host_id:
                _hand_over_some(guest, players[host_id])
    if host_id:
        recounts.settle(host_id)


def _links(code: str) -> QuerySet[Credential]:
    alive = Q(kind=Credential.Kind.RECOVERY) | Q(
        kind=Credential.Kind.LINK, expires_at__gt=timezone.now()
    )
    return Credential.objects.filter(alive, digest=digest_of(code))


def _begin(guest: Player, host: Player, keep_game: bool) -> None:
    host.seq = max(host.seq, guest.seq)  # the guest's tabs keep the highest that they have seen
    if guest.created_at < host.created_at:  # its browser may still hold games from back then
        Player.objects.filter(pk=host.pk).update(created_at=guest.created_at)
    usage.carry_over(guest, host)
    progress.add(host, guest.drills)
    brought = left = guest.current_game
    current = host.current_game
    if current is None or (keep_game and left and not left.is_over):
        current, left = left, current
    if left and not left.is_over:
        writes.save(host, endings.abandon(left, timezone.now()))
    guest.guests.update(joins=host)
    belongings.close(guest, joins=host)
    if brought:
        _hand_over([brought], host, spared=current)
    if current:
        host.current_game = current = host.games.get(pk=current.pk)
        studied = Game.objects.filter(player__in=(host, guest), studied=True, deck=current.deck)
        current.assisted |= not current.is_over and studied.exists()
        writes.save(host, current)
    endings.hold_verdicts(host, current)


def _hand_over_some(guest: Player, host: Player) -> None:
    if keys := steps.first_keys(guest.receipts.all()):
        receipts = Receipt.objects.filter(pk__in=keys)
        known = host.receipts.filter(request_id__in=receipts.values("request_id"))
        receipts.filter(request_id__in=list(known.values_list("request_id", flat=True))).delete()
        receipts.update(player=host)
    elif guest.entries.exists():
        entries.merge(guest, host, steps.ENTRIES_A_STEP)
    elif games := belongings.some_games(guest):
        _hand_over(games, host, spared=host.current_game)
        endings.hold_verdicts(host, host.current_game)
    else:
        guest.delete()


def _hand_over(games: list[Game], host: Player, spared: Game | None) -> None:
    """Games of one mode."""
    _keep_earlier_tries(games, host)
    origins = [game.origin for game in games]
    twins = {game.origin: game for game in imports.already_held(host.pk, origins)}
    keys = [game.pk for game in games]
    Game.objects.filter(pk__in=keys).update(player=host)
    AwaitedVerdict.objects.filter(game__in=keys).update(player=host)
    for game in filter(lambda game: game.origin in twins, games):  # both have it, from one file
        both = (game, twins[game.origin])
        for copy, other in (both, both[::-1]):
            if copy.imported_from and copy != spared and _adds_nothing(copy, other):
                copy.delete()
                break
    recounts.mark_stale(host.pk, [games[0].ruleset])


def _adds_nothing(copy: Game, other: Game) -> bool:
    """A copy that has been played on is a game of its own."""
    return history.line(copy) == history.line(other)[: copy.cursor]


def _keep_earlier_tries(games: list[Game], host: Player) -> None:
    """Where both had a first try at a deal, the later one leaves the public figures."""
    ruleset, tries = games[0].ruleset, {game.deal: game for game in games if game.first_try}
    for own in host.games.filter(first_try=True, deal__in=tries, **mode(ruleset)):
        later = max(own, tries[own.deal], key=attrgetter("started_at"))
        share, later.first_try = site_totals.share_of(later), False
        site_totals.replace(host.pk, ruleset, [share], [site_totals.share_of(later)])
        later.save(update_fields=["first_try"])
