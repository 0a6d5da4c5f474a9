"""When each device has reported play, by which it can tell that the database has gone back.

The latest time alone would not do: a stray repeat of an old request, arriving after a restore,
would put it ahead of the device's again.
"""

from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from games.models import Player

from .refusals import Conflict, ConflictError

MAX_DEVICES = 60  # one that is forgotten only sends its games again
MAX_TIMES = 8  # a device that hears its replies has two


class Reporter(NamedTuple):
    device_id: UUID
    reported_at: int  # as we last told it


def times(player: Player, device_id: UUID) -> list[int]:
    """In Unix milliseconds, from the last one that the device is known to have heard."""
    return list((player.reported or {}).get(device_id.hex, [0]))


def require_all_of(player: Player, reporter: Reporter) -> None:
    known = times(player, reporter.device_id)
    if reporter.reported_at > known[0] and reporter.reported_at not in known:
        raise ConflictError(Conflict.RESTORED)


def note(player: Player, reporter: Reporter, now: datetime) -> None:
    known = times(player, reporter.device_id)
    known.append(max(int(now.timestamp() * 1000), known[-1] + 1))
    kept = [at for at in known if at >= reporter.reported_at][-MAX_TIMES:]
    add(player, {reporter.device_id.hex: kept})


def add(player: Player, by_device: dict[str, list[int]]) -> None:
    merged = (player.reported or {}) | by_device
    player.reported = dict(sorted(merged.items(), key=lambda each: each[1][-1])[-MAX_DEVICES:])
