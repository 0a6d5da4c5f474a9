"""What a player and an address have stored today, and the budgets that protect the disk."""

import shutil
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from games import outages
from games.models import Player

from .refusals import AddressOverBudgetError, OverBudgetError, ShortOfSpaceError
from .results.counting import Edit

MAX_BYTES_A_DAY = 200_000_000
# A pupil who plays for an hour is charged under 1 MB.
MAX_BYTES_AN_ADDRESS = 3_000_000_000
MAX_BYTES_AN_ADDRESS_FOR_IMPORTS = 1_000_000_000  # so that imports alone never stop a school's play
# No less than either database takes, with its indexes and the analysis that follows.
GAME_BYTES, MOVE_BYTES, RECEIPT_BYTES, WRITE_BYTES, ENTRY_BYTES = 3000, 175, 300, 50, 1000
PLAYER_BYTES = 20_000  # with a share for their tokens, drills and reserved deals
SPARE_BYTES, SPARE_SHARE = 500_000_000, 0.1  # of the disk, whichever is less


@dataclass
class Address:
    """What has come from one address today."""

    shared: int = 0  # through all workers, as last heard
    unshared: int = 0  # through this one, since then


address: ContextVar[Address | None] = ContextVar("address", default=None)  # the request's


def require_room(player: Player) -> None:
    is_today = player.day == timezone.now().date()
    if settings.RATE_LIMITS and is_today and player.day_bytes >= MAX_BYTES_A_DAY:
        raise OverBudgetError
    _require_address_under(MAX_BYTES_AN_ADDRESS)


def require_room_to_import() -> None:
    _require_spare_disk()
    _require_address_under(MAX_BYTES_AN_ADDRESS_FOR_IMPORTS)


def admit_player() -> None:
    _require_spare_disk()
    charge_address(PLAYER_BYTES)


def charge_address(size: int) -> None:
    """Charges the caller's address for rows that are in no player's budget."""
    _require_address_under(MAX_BYTES_AN_ADDRESS)
    _add_to_address(size)


def free_bytes() -> int | None:
    """The room on the database's disk. PostgreSQL does not tell."""
    return _disk()[0] if connection.vendor == "sqlite" else None


def seconds_to_midnight() -> int:
    now = timezone.now()
    midnight = datetime.combine(now.date() + timedelta(1), time(), UTC)
    return int((midnight - now).total_seconds()) + 1


def charge(player: Player, edits: list[Edit], request_id: str | None) -> None:
    """Charges for these games and this request's receipt. An import is not the day's play."""
    size = games = moves = 0
    if request_id is not None:
        size += RECEIPT_BYTES + 3 * len(request_id.encode())  # in the row, and a half-full index
    for edit in edits:
        if game := edit.after:
            size += (WRITE_BYTES if edit.before else GAME_BYTES) + MOVE_BYTES * game.added_moves
            if edit.before or not game.imported_from:
                games, moves = games + edit.starts_counting, moves + game.added_moves
    if size:
        _add(player, size, games, moves)
        _add_to_address(size)


def carry_over(guest: Player, host: Player) -> None:
    """Joining another player renews nobody's budget."""
    if guest.day == timezone.now().date():
        _add(host, guest.day_bytes, guest.day_games, guest.day_moves)


def _add(player: Player, size: int, games: int, moves: int) -> None:
    if player.day != (today := timezone.now().date()):
        player.day, player.day_bytes, player.day_games, player.day_moves = today, 0, 0, 0
    player.day_bytes += size
    player.day_games += games
    player.day_moves += moves


def _add_to_address(size: int) -> None:
    if source := address.get():
        source.unshared += size


def _require_address_under(limit: int) -> None:
    if (source := address.get()) and source.shared + source.unshared >= limit:
        raise AddressOverBudgetError


def _require_spare_disk() -> None:
    if outages.disk_was_full():
        raise ShortOfSpaceError
    if connection.vendor == "sqlite":
        free, total = _disk()
        if free < min(SPARE_BYTES, total * SPARE_SHARE):
            raise ShortOfSpaceError


def _disk() -> tuple[int, int]:
    found = shutil.disk_usage(Path(connection.settings_dict["NAME"]).parent)
    return found.free, found.total
