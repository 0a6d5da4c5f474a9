"""What a player has stored today, and the budget that keeps one from filling the disk."""

from datetime import UTC, datetime, time, timedelta

from django.conf import settings
from django.utils import timezone

from games.models import Player

from .refusals import OverBudgetError
from .results import Edit

MAX_BYTES_A_DAY = 200_000_000
# No less than either database takes, with its indexes and the analysis that follows.
GAME_BYTES, MOVE_BYTES, RECEIPT_BYTES, WRITE_BYTES = 3000, 175, 300, 50


def require_room(player: Player) -> None:
    now = timezone.now()
    if settings.RATE_LIMITS and player.day == now.date() and player.day_bytes >= MAX_BYTES_A_DAY:
        midnight = datetime.combine(now.date() + timedelta(1), time(), UTC)
        raise OverBudgetError(int((midnight - now).total_seconds()) + 1)


def charge(player: Player, edits: list[Edit], request_id: str | None) -> None:
    """For saving these games, and the receipt of this request. An import is not the day's play."""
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
