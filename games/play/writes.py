"""The frame around every write: one lock, safe retries, and the order of snapshots."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from games import rows
from games.models import Game, Player, Receipt
from games.rows import Lookup

from . import push, usage
from .snapshot import Snapshot, snapshot

RECEIPTS_LAST = timedelta(days=2)
_SET_AT_THE_DEAL = (
    "id",
    "player_id",
    "draw",
    "passes",
    "kind",
    "deal",
    "date",
    "deck",
    "created_at",
    "challenge_id",
    "played_before",
    "imported_from",
)
_SET_ELSEWHERE = (*_SET_AT_THE_DEAL, "solved")
CHANGING = tuple(f.attname for f in Game._meta.concrete_fields if f.attname not in _SET_ELSEWHERE)


def write(
    player_id: int,
    game_id: UUID,
    request_id: str | None,
    change: Callable[[Player, Game, datetime], None],
    *,
    announce: bool = True,
) -> Snapshot:
    """Run a change to one game, unless this request has been carried out before."""
    with locked(player_id, game_id, request_id) as (player, game, receipt):
        if game is None:
            raise Game.DoesNotExist
        if not receipt:
            note(request_id, game)
            change(player, game, timezone.now())
    return announced(game, request_id) if announce and not receipt else snapshot(game)


@contextmanager
def locked(
    player_id: int, game_id: UUID, request_id: str | None
) -> Iterator[tuple[Player, Game | None, Receipt | None]]:
    """A transaction with the player, their game if it exists, and any receipt for the request."""
    with transaction.atomic(), rows.writing_together():
        own = Lookup(Game, id=game_id, player_id=player_id)
        player, receipt, game = _lock(player_id, request_id, own)
        yield player, game, receipt


def create(
    player_id: int, request_id: str | None, deal: Callable[[Player, datetime], Game]
) -> Snapshot:
    """The same, for a game that does not exist yet."""
    with transaction.atomic():
        player, receipt = _lock(player_id, request_id)
        game = own_game(player_id, receipt.game_id) if receipt else deal(player, timezone.now())
        if not receipt:
            note(request_id, game)
    return snapshot(game) if receipt else announced(game, request_id)


def save(player: Player, *games: Game) -> None:
    """Save changed games in this order, each with the player's next `seq`."""
    for game in games:
        player.seq += 1
        game.seq = player.seq
        usage.add_save_of(player, game)
        if game._state.adding:
            game.save()
        else:
            rows.update(game, CHANGING)
        if game.challenge_id:
            push.note_change(game.challenge_id)
    rows.update(player, ("seq", "current_game_id", "visible_tabs", *usage.FIELDS))


def has_changed(game: Game) -> bool:
    return bool(rows.changed(game, CHANGING))


def own_game(player_id: int, game_id: UUID) -> Game:
    if (game := rows.find(Game, id=game_id, player_id=player_id)) is None:
        raise Game.DoesNotExist
    return game


def repeat_of(player_id: int, request_id: str | None) -> Snapshot | None:
    """The answer to a request that has been carried out, for callers with costly preparations."""
    if request_id is None:
        return None
    receipt = rows.find(Receipt, player_id=player_id, request_id=request_id)
    return snapshot(own_game(player_id, receipt.game_id)) if receipt else None


def forget_old_receipts(player: Player, now: datetime) -> None:
    """One player's, all at once. The server leaves this to `retention`, which gives way."""
    player.receipts.filter(created_at__lt=now - RECEIPTS_LAST).delete()


def _lock(player_id: int, request_id: str | None, *more: Lookup) -> list[Any]:
    """One player's writes take turns, so two tabs can neither double a move nor a result."""
    found = rows.find_each(
        Lookup(Player, id=player_id, lock=True),
        Lookup(Receipt, player_id=player_id, request_id=request_id),  # null equals nothing
        *more,
    )
    player, receipt = found[:2]
    if player is None or player.closed_at:
        raise Player.DoesNotExist
    if not receipt:
        usage.require_room(player)
    return found


def note(request_id: str | None, game: Game) -> None:
    if request_id is not None:
        game.added_bytes += usage.receipt_bytes(request_id)
        rows.insert(Receipt(player_id=game.player_id, request_id=request_id, game_id=game.pk))


def announced(game: Game, request_id: str | None) -> Snapshot:
    answer = snapshot(game)
    push.push(game.player_id, push.game_message(answer, request_id))
    return answer
