"""Making two players one, or moving one credential to another player."""

from collections.abc import Callable
from contextlib import suppress
from operator import attrgetter
from typing import NamedTuple
from uuid import uuid4

from django.db.models import Q, QuerySet
from django.utils import timezone

from games import rows
from games.models import Credential, Game, Job, Player, Receipt, mode
from games.play import copies, entries, history, lifecycle, queues, reports, usage
from games.play.changes import Change, changing
from games.play.refusals import JoinUnderWayError
from games.play.results import counting, recounts
from games.push import events

from . import announcements, batches, credentials, devices, practice, progress
from .identity import digest_of


class BadCodeError(Exception):
    pass


class BotAndPersonError(Exception):
    """Their games cannot be merged, since only a person's are in the public figures."""


class Joined(NamedTuple):
    credential: Credential  # the caller's, from now on
    merged: bool


def player_of(code: str) -> Player:
    if (link := _links(code).select_related("player__current_game").first()) is None:
        raise BadCodeError
    return link.player


def has_other_keys(caller: Credential) -> bool:
    """Whether the caller's player could still be reached without the caller."""
    return credentials.listed(caller.player_id, credentials.DEVICES).exclude(pk=caller.pk).exists()


def require_settled(player_id: int) -> None:
    if rows.exists(Player, joins_id=player_id):
        raise JoinUnderWayError


def join(
    caller: Credential,
    code: str,
    *,
    merge: bool | None = None,
    keep_game: bool = False,
    on_joining: Callable[[Joined], None] = lambda joined: None,
) -> Joined:
    """The caller's credential comes to mean the code's player.

    `on_joining` is called in the transaction that makes it so, before earlier games have followed.
    """
    host_id, guest_id = player_of(code).pk, caller.player_id
    if host_id == guest_id:
        on_joining(joined := Joined(caller, merged=False))
        return joined
    try:
        with changing(host_id, guest_id=guest_id, within_budget=False) as change:
            if not (link := _links(code).filter(player=host_id).first()):  # used while we waited
                raise BadCodeError
            if not Credential.objects.filter(pk=caller.pk, player=guest_id).exists():
                raise Player.DoesNotExist
            if link.kind == Credential.Kind.LINK:
                link.delete()
            if merge or (merge is None and not has_other_keys(caller)):
                if (guest := Player.objects.get(pk=guest_id)).bot != change.player.bot:
                    raise BotAndPersonError
                joined = Joined(_take_with(caller, host_id), merged=True)
                _begin(change, guest, keep_game)
            else:
                joined = Joined(_take_alone(caller, host_id), merged=False)
            on_joining(joined)
    except Player.DoesNotExist:
        player_of(code)  # says so if it was the code's player who went
        raise
    events.close_sockets(guest_id, None if joined.merged else caller.pk)
    if joined.merged:
        finish_joining(guest_id)
    return joined


def finish_joining(guest_id: int) -> None:
    """Hand a closed player's games over. On the way, their host may join another or be erased."""
    guests, host_id = Player.objects.filter(pk=guest_id), None
    while heading := guests.values_list("joins", flat=True).first():
        host_id = heading
        frame = changing(host_id, within_budget=False)
        with suppress(Player.DoesNotExist), batches.giving_way(), frame as change:
            if guest := guests.filter(joins=host_id).first():
                _hand_over_some(change, guest)
    if host_id:
        recounts.settle(host_id)


def _links(code: str) -> QuerySet[Credential]:
    alive = Q(kind=Credential.Kind.RECOVERY) | Q(
        kind=Credential.Kind.LINK, expires_at__gt=timezone.now()
    )
    return Credential.objects.filter(alive, digest=digest_of(code))


def _take_with(caller: Credential, host_id: int) -> Credential:
    Credential.objects.filter(pk=caller.pk).update(player=host_id)
    return Credential.objects.get(pk=caller.pk)


def _take_alone(caller: Credential, host_id: int) -> Credential:
    """Moves it under a new id, since the old one names the player whose games the browser holds."""
    moved = Credential.objects.get(pk=caller.pk)
    devices.end(Credential.objects.filter(pk=caller.pk))
    moved.pk, moved.player_id = uuid4(), host_id
    moved.save(force_insert=True)
    return moved


def _begin(change: Change, guest: Player, keep_game: bool) -> None:
    host, brought = change.player, guest.current_game
    host.seq = max(host.seq, guest.seq)  # the guest's tabs keep the highest that they have seen
    host.created_at = min(host.created_at, guest.created_at)  # a browser may hold games that old
    usage.carry_over(guest, host)
    progress.add(host, guest.drills)
    announcements.add(host, guest.announced)
    practice.adopt(host, practice.repeats(guest))
    reports.add(host, guest.reported or {})
    _take_later_fresh_start(host, guest)
    devices.end(guest.credentials.all())
    guest.former_devices.update(player=host)
    guest.guests.update(joins=host)
    Player.objects.filter(pk=guest.pk).update(closed_at=change.now, joins=host, current_game=None)
    change.is_news = True
    if brought:
        _hand_over_receipts(Receipt.objects.filter(game=brought), host)
        twins = host.games.with_origin([brought.origin])
        (brought,) = _hand_over(change, guest, [brought])
        if change.current is None or (keep_game and not brought.is_over):
            lifecycle.make_current(change, brought, change.now)
        elif not brought.is_over:
            lifecycle.end(brought, change.now)
        _count_once(change, twins, [brought])
    if (current := change.current) and not current.is_over:
        studied = Game.objects.filter(player__in=(host, guest), studied=True, deck=current.deck)
        current.assisted |= studied.exists()


def _take_later_fresh_start(host: Player, guest: Player) -> None:
    """The host's own games stay as they were: shown or left out."""
    if guest.stats_since and guest.stats_since > (host.stats_since or counting.NEVER):
        shown = host.games.not_left_out(host.stats_since)
        shown.filter(ended_at__lte=guest.stats_since).update(counts_despite=guest.stats_since)
        host.stats_since = guest.stats_since


def _hand_over_some(change: Change, guest: Player) -> None:
    host = change.player
    if keys := batches.first_keys(guest.receipts.all()):
        _hand_over_receipts(Receipt.objects.filter(pk__in=keys), host)
    elif entry := guest.entries.first():
        entries.merge(change, guest, entry.challenge_id)
    elif removal := guest.removals.first():
        entries.hand_over_removal(change, removal, host)
    elif games := batches.some_games(guest):
        twins = host.games.with_origin([game.origin for game in games])
        _count_once(change, twins, _hand_over(change, guest, games))
        queues.hold_verdicts(host, change.current)
    else:
        guest.delete()
        change.is_news = True  # so that open pages read their results again


def _hand_over_receipts(receipts: QuerySet[Receipt], host: Player) -> None:
    known = host.receipts.filter(request_id__in=receipts.values("request_id"))
    receipts.filter(request_id__in=list(known.values_list("request_id", flat=True))).delete()
    receipts.update(player=host)


def _hand_over(change: Change, guest: Player, games: list[Game]) -> list[Game]:
    """Takes the guest's games of one mode, and gives them back as the host's."""
    host, ruleset = change.player, games[0].ruleset
    deals = [game.deal for game in games if game.first_try]
    tried = list(host.games.filter(first_try=True, deal__in=deals, **mode(ruleset)))
    moving = Game.objects.filter(pk__in=[game.pk for game in games])
    if since := host.stats_since:
        shown = moving.not_left_out(guest.stats_since)
        shown.filter(ended_at__lte=since).update(counts_despite=since)
    moving.update(player=host)
    Job.objects.filter(game__in=games).update(player=host)
    counting.mark_stale(host.pk, [ruleset], public=not host.bot)
    moved = [change.take(game) for game in moving]
    host.open_mistakes += sum(game.open_mistakes or 0 for game in moved)
    # Where both had a first try at a deal, the later one leaves the public figures.
    tries = {game.deal: game for game in moved if game.first_try}
    for own in map(change.take, tried):
        later = max(own, tries[own.deal], key=attrgetter("started_at"))
        later.first_try, later.chance_lost = False, None
    return moved


def _count_once(change: Change, twins: list[Game], brought: list[Game]) -> None:
    held = {twin.origin: change.take(twin) for twin in twins}
    for game in brought:
        if game.origin in held:
            copies.merge(change, held[game.origin], game, history.line(game))
