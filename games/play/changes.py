"""The frame around every write to a player or their games.

The block alters the player and the games that it gets from its `Change`. As it ends, the frame
counts what has changed, writes it, and after the commit pushes the current game.

Locks are taken in one order: players by id, then one challenge, then the site's totals by mode.
A player who is being joined to another is guarded by that one's lock.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from games import rows
from games.models import Challenge, Game, Player, Receipt
from games.push import events
from games.rows import Lookup

from . import queues, tries, usage
from .results import counting
from .results.counting import Edit
from .snapshot import Snapshot, snapshot

RECEIPTS_LAST = timedelta(days=2)


class NewReceipt(NamedTuple):
    """A receipt's row that is still to be written."""

    player_id: int
    request_id: str
    game_id: UUID | None
    created_at: datetime


class Change:
    """A locked player, and those of their games that one write has in hand."""

    def __init__(self, player: Player, request_id: str | None, receipt: Receipt | None) -> None:
        self.player = player
        self.now = timezone.now()
        self.request_id = request_id
        self.is_repeat = receipt is not None
        self.subject_id = receipt.game_id if receipt else None  # the game that the request is about
        self.is_news = False  # whether the player's devices are to hear of it
        self._games: dict[UUID, Game] = {}
        self._removed: list[Game] = []
        self._pushed: Snapshot | None = None

    def find(self, game_id: UUID | None) -> Game | None:
        if game_id is None:
            return None
        if game_id in self._games:
            return self._games[game_id]
        found = rows.find(Game, id=game_id, player_id=self.player.pk)
        return found and self.take(found)

    def game(self, game_id: UUID | None) -> Game:
        if (game := self.find(game_id)) is None:
            raise Game.DoesNotExist
        return game

    @property
    def current(self) -> Game | None:
        return self.find(self.player.current_game_id)

    def take(self, game: Game) -> Game:
        """A new game, or one that has been read under this lock and not yet altered."""
        if game.pk not in self._games:
            self._games[game.pk] = game if game._state.adding else rows.remembered(game)
        return self._games[game.pk]

    def remove(self, game: Game) -> None:
        del self._games[self.take(game).pk]
        if not game._state.adding:
            self._removed.append(game)

    def holds(self, game: Game) -> bool:
        return game.pk in self._games

    def copy_of(self, origin: UUID | None) -> Game | None:
        """The player's copy of that game, stored or about to be. It is only to be read.

        This is `with_origin` for one game and without the ORM, since every deal asks it.
        """
        if origin is None:
            return None
        if in_hand := [game for game in self._games.values() if game.origin == origin]:
            return in_hand[0]
        original = rows.find(Game, id=origin, player_id=self.player.pk)
        if original and not original.imported_from:
            return original
        return rows.find(Game, imported_from=origin, player_id=self.player.pk)

    @staticmethod
    def challenge(challenge_id: UUID) -> Challenge:
        """Locks a challenge. That lock also guards its entries."""
        found = Challenge.objects.select_for_update(no_key=True).get(pk=challenge_id)
        events.note_change(challenge_id)
        return found

    def answer(self) -> Snapshot:
        """The subject's snapshot. Ask after the block, since Finish's search may run for it."""
        if self._pushed and self.subject_id == self.player.current_game_id:
            return self._pushed
        return snapshot(self.game(self.subject_id))

    def _write(self, *, quiet: bool) -> None:
        edits = [Edit(rows.as_stored(game), None) for game in self._removed]
        for game in self._games.values():
            if game._state.adding:
                edits.append(Edit(None, game))
            elif rows.changed(game):
                edits.append(Edit(rows.as_stored(game), game))
        has_switched = "current_game_id" in rows.changed(self.player)
        queues.forget_findings(edits)
        counting.count(self.player, edits)
        if not quiet:
            self.is_news |= has_switched or any(map(_is_news, edits))
            self._number([edit.after for edit in edits if edit.after])
            usage.charge(self.player, edits, self.request_id if self.is_news else None)
        self._store_games()
        queues.line_up(edits)
        if has_switched or any(map(queues.starts_or_ends, edits)):
            queues.hold_verdicts(self.player, self.current)
        if self.is_news and self.request_id is not None:
            receipt = NewReceipt(self.player.pk, self.request_id, self.subject_id, self.now)
            rows.insert_as(Receipt, [receipt])
        rows.update(self.player)

    def _number(self, games: list[Game]) -> None:
        """The current game comes last, since clients follow the highest `seq`."""
        current = self.current if games or self.is_news else None
        for game in filter(None, [*(game for game in games if game is not current), current]):
            game.seq = self.player.seq = self.player.seq + 1
            if game.challenge_id:
                events.note_change(game.challenge_id)

    def _store_games(self) -> None:
        if self._removed:
            Game.objects.filter(pk__in=[game.pk for game in self._removed]).delete()
        new = [game for game in self._games.values() if game._state.adding]
        for game in self._games.values():
            if not game._state.adding:
                rows.update(game)
        if new:
            rows.insert(*new)

    def _push(self) -> None:
        if self.is_news and (current := self.current):
            self._pushed = snapshot(current)
            request_id = self.request_id if current.pk == self.subject_id else None
            events.send_to_player(self.player.pk, events.game_message(self._pushed, request_id))


@contextmanager
def changing(
    player_id: int,
    game_id: UUID | None = None,
    request_id: str | None = None,
    *,
    within_budget: bool = True,
    guest_id: int | None = None,
) -> Iterator[Change]:
    """A write that the player's devices follow. If it `is_repeat`, the block must do nothing."""
    with transaction.atomic(), rows.writing_together():
        for each in sorted([player_id, guest_id]) if guest_id else ():
            _lock(each)
        player, receipt, game = rows.find_each(
            Lookup(Player, id=player_id, lock=True),
            Lookup(Receipt, player_id=player_id, request_id=request_id),  # null equals nothing
            Lookup(Game, id=game_id, player_id=player_id),
        )
        change = Change(_open(player), request_id, receipt)
        change.subject_id = game_id or change.subject_id
        if within_budget and not receipt:
            usage.require_room(player)
        if game:
            tries.keep_if_closed(change.take(game), change.now)
        yield change
        change._write(quiet=False)
    change._push()


@contextmanager
def quietly(player_id: int, *, erasing: bool = False) -> Iterator[Change]:
    """Locks and counts as `changing` does, with no `seq`, push or charge to the day's budget."""
    with transaction.atomic():
        change = Change(_lock(player_id, erasing=erasing), None, None)
        yield change
        change._write(quiet=True)


def own_game(player_id: int, game_id: UUID) -> Game:
    """One of the player's games, to be read with no lock."""
    if (game := rows.find(Game, id=game_id, player_id=player_id)) is None:
        raise Game.DoesNotExist
    return game


def repeat_of(player_id: int, request_id: str | None) -> Snapshot | None:
    """The answer to a request that has been carried out, for callers with costly preparations."""
    if request_id is None:
        return None
    receipt = rows.find(Receipt, player_id=player_id, request_id=request_id)
    return snapshot(own_game(player_id, receipt.game_id)) if receipt else None


def _lock(player_id: int, *, erasing: bool = False) -> Player:
    (player,) = rows.find_each(Lookup(Player, id=player_id, lock=True))
    return player if player and erasing else _open(player)


def _open(player: Player | None) -> Player:
    """A closed player is as good as gone."""
    if player is None or player.closed_at:
        raise Player.DoesNotExist
    return player


def _is_news(edit: Edit) -> bool:
    """Whether the player's devices are told of it. They are not, of a change to the clock alone."""
    before, after = edit
    if before is None or after is None:
        return True
    return before.version != after.version or before.assisted != after.assisted
