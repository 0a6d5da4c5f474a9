"""What a player has stored today, and the budget that keeps one from filling the disk."""

from datetime import UTC, datetime, time, timedelta

from django.conf import settings
from django.utils import timezone

from games.models import Game, Player

from .refusals import OverBudgetError

MAX_BYTES_A_DAY = 200_000_000
# No less than either database takes, with its indexes and the analysis that follows.
GAME_BYTES, MOVE_BYTES, RECEIPT_BYTES, WRITE_BYTES = 3000, 175, 300, 50
FIELDS = ("day", "day_bytes", "day_games", "day_moves")


def require_room(player: Player) -> None:
    now = timezone.now()
    if settings.RATE_LIMITS and player.day == now.date() and player.day_bytes >= MAX_BYTES_A_DAY:
        midnight = datetime.combine(now.date() + timedelta(1), time(), UTC)
        raise OverBudgetError(int((midnight - now).total_seconds()) + 1)


def receipt_bytes(request_id: str) -> int:
    return RECEIPT_BYTES + 3 * len(request_id.encode())  # in the row, and in a half-full index


def add(player: Player, size: int, games: int = 0, moves: int = 0) -> None:
    """The caller saves the player."""
    if player.day != (today := timezone.now().date()):
        player.day, player.day_bytes, player.day_games, player.day_moves = today, 0, 0, 0
    player.day_bytes += size
    player.day_games += games
    player.day_moves += moves


def add_save_of(player: Player, game: Game) -> None:
    size = GAME_BYTES if game._state.adding else WRITE_BYTES
    size += game.added_bytes + MOVE_BYTES * game.added_moves
    add(player, size, game.just_started, game.added_moves)
    game.added_bytes, game.added_moves, game.just_started = 0, 0, False


def carry_over(guest: Player, host: Player) -> None:
    """Joining another player renews nobody's budget."""
    if guest.day == timezone.now().date():
        add(host, guest.day_bytes, guest.day_games, guest.day_moves)
