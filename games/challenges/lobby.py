"""Making, joining, starting and leaving a challenge, and dealing an entrant's one game."""

from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from games.engine import notation
from games.engine.deal import numbered_deck
from games.engine.ruleset import Ruleset
from games.models import Challenge, Entry, Game, Removal, mode
from games.play import dealing, entries, lifecycle, usage
from games.play.changes import changing, quietly
from games.play.refusals import Conflict, ConflictError
from games.play.snapshot import Snapshot
from games.push import events

from . import calls

MAX_ENTRANTS = 100
OPEN_FOR = timedelta(days=7)
COUNTDOWN = timedelta(seconds=5)
_KEPT_IN_A_REMATCH = ("player_id", "name", "name_removed", "host")


class NotAllowedError(Exception):
    """The caller is not an entrant, or may not do this in the challenge."""


class RemovedError(Exception):
    """The host has removed the caller."""


class NameRemovedError(Exception):
    """The operator has removed the caller's name, so they cannot give another."""


def create(
    player_id: int, name: str, start: str, ruleset: Ruleset, deal: dealing.Deal
) -> Challenge:
    with quietly(player_id):
        usage.charge_address(2 * usage.ENTRY_BYTES)
        challenge = _new(start, ruleset, deal)
        is_anytime = start == Challenge.Start.ANYTIME
        played = fair_win(player_id, challenge.deal, ruleset) if is_anytime else None
        challenge.entries.create(player_id=player_id, name=name, host=True, game=played)
    events.follow(player_id, challenge.pk, challenge.starts_at)
    return challenge


def _new(start: str, ruleset: Ruleset, deal: dealing.Deal) -> Challenge:
    now = timezone.now()
    return Challenge.objects.create(
        **mode(ruleset),
        deal=deal.number or 0,
        kind=deal.kind,
        level=deal.level,
        start=start,
        starts_at=now if start == Challenge.Start.ANYTIME else None,
        closes_at=now + OPEN_FOR,
    )


def fair_win(player_id: int, deal: int, ruleset: Ruleset) -> Game | None:
    """A first try at the deal that was won as an entrant would have to win it."""
    tries = Game.objects.filter(player=player_id, deal=deal, first_try=True, **mode(ruleset))
    return tries.filter(
        status=Game.Status.WON, assisted=False, hints=0, ranked__isnull=True
    ).first()


def entry_of(player_id: int, challenge: Challenge) -> Entry:
    if entry := challenge.entries.select_related("game").filter(player=player_id).first():
        return entry
    raise NotAllowedError


def _require_open(challenge: Challenge) -> None:
    if timezone.now() >= challenge.closes_at:
        raise ConflictError(Conflict.CHALLENGE_CLOSED)


def join(player_id: int, challenge_id: UUID, name: str) -> Challenge:
    """Joining again only renames. Someone who left and comes back has their earlier try."""
    with quietly(player_id) as change:
        challenge = change.challenge(challenge_id)
        own = challenge.entries.filter(player=player_id)
        if own.filter(name_removed=True).exists():
            raise NameRemovedError
        if not own.update(name=name):
            if removal := challenge.removals.filter(player=player_id).first():
                raise NameRemovedError if removal.for_name else RemovedError
            _require_open(challenge)
            usage.charge_address(usage.ENTRY_BYTES)
            if challenge.entries.count() >= MAX_ENTRANTS:
                raise ConflictError(Conflict.CHALLENGE_FULL)
            tried = challenge.games.filter(player=player_id).first()
            challenge.entries.create(player_id=player_id, name=name, game=tried)
    events.follow(player_id, challenge.pk, challenge.starts_at)
    return challenge


def start(player_id: int, challenge_id: UUID) -> Challenge:
    with quietly(player_id) as change:
        challenge = change.challenge(challenge_id)
        if not ((own := entry_of(player_id, challenge)).host or own.asked):
            raise NotAllowedError
        _require_open(challenge)
        if challenge.starts_at is None:
            challenge.starts_at = timezone.now() + COUNTDOWN
            challenge.save(update_fields=["starts_at"])
            challenge.entries.exclude(pk=own.pk).update(invited=True)
            calls.send(challenge, challenge.entries.values_list("player", flat=True))
    return challenge


def leave(player_id: int, challenge_id: UUID, entry_id: UUID) -> None:
    """The host may remove anyone for good, and the others only themselves."""
    with quietly(player_id) as change:
        challenge = change.challenge(challenge_id)
        own = entry_of(player_id, challenge)
        if not (own.host or own.pk == entry_id):
            raise NotAllowedError
        entry = challenge.entries.get(pk=entry_id)
        if entry != own or entry.name_removed:
            reason = {"for_name": entry == own}
            challenge.removals.get_or_create(player_id=entry.player_id, defaults=reason)
        entries.withdraw(challenge, entry)


def play(player_id: int, challenge_id: UUID) -> Snapshot:
    # Before the lock, since this looks at every game of the player's.
    deck = notation.format_deck(numbered_deck(Challenge.objects.get(pk=challenge_id).deal))
    played_before = Game.objects.filter(player=player_id, deck=deck).exists()
    with changing(player_id) as change:
        challenge = Challenge.objects.get(pk=challenge_id)
        entry = entry_of(player_id, challenge)
        if not entry.game_id:
            _require_open(challenge)
            if challenge.starts_at is None or change.now < challenge.starts_at:
                raise ConflictError(Conflict.NOT_STARTED)
            deal = dealing.numbered(challenge.deal, Game.Kind(challenge.kind))
            deal = deal._replace(level=challenge.level)
            game = dealing.new_game(change.player, challenge.ruleset, deal, change.now)
            game.challenge, game.played_before = challenge, played_before
            is_shared = calls.shares_the_clock(challenge, change.now)
            game.timed_from = challenge.starts_at if is_shared else change.now
            lifecycle.make_current(change, game, change.now)
            entry.game_id = game.pk
            challenge.entries.filter(pk=entry.pk).update(game=game.pk, invited=False)
        change.subject_id = entry.game_id
    return change.answer()


def rematch(player_id: int, challenge_id: UUID, deal: dealing.Deal) -> Challenge:
    """The same entrants on a new deal. A challenge has only one rematch, whoever asks for it."""
    with quietly(player_id) as change:
        challenge = change.challenge(challenge_id)
        if challenge.rematch:
            return challenge.rematch
        entered = list(challenge.entries.order_by("joined_at"))
        removed = list(challenge.removals.values("player_id", "for_name"))
        usage.charge_address((1 + len(entered) + len(removed)) * usage.ENTRY_BYTES)
        again = challenge.rematch = _new(challenge.start, challenge.ruleset, deal)
        challenge.save(update_fields=["rematch"])
        everyone = Entry.objects.bulk_create(_again(each, again, player_id) for each in entered)
        Removal.objects.bulk_create(Removal(challenge=again, **each) for each in removed)
        for each in everyone:
            events.follow(each.player_id, again.pk, again.starts_at)
        calls.send(again, [each.player_id for each in everyone if each.invited])
    return again


def _again(entry: Entry, challenge: Challenge, asker_id: int) -> Entry:
    kept = {name: getattr(entry, name) for name in _KEPT_IN_A_REMATCH}
    asked = entry.player_id == asker_id
    return Entry(challenge=challenge, asked=asked, invited=not asked, **kept)
