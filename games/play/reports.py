"""When each device last reported play. A database that has gone back has an earlier time."""

from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from games.models import Player

from .refusals import Conflict, ConflictError

MAX_DEVICES = 60  # one that is forgotten only sends its games again


class Reporter(NamedTuple):
    device_id: UUID
    reported_at: int  # as we last told it


def latest(player: Player, device_id: UUID) -> int:
    return int((player.reported or {}).get(device_id.hex, 0))


def require_all_of(player: Player, reporter: Reporter) -> None:
    if latest(player, reporter.device_id) < reporter.reported_at:
        raise ConflictError(Conflict.RESTORED)


def note(player: Player, device_id: UUID, now: datetime) -> None:
    at = max(int(now.timestamp() * 1000), latest(player, device_id) + 1)
    add(player, {device_id.hex: at})


def add(player: Player, times: dict[str, int]) -> None:
    merged = (player.reported or {}) | times
    player.reported = dict(sorted(merged.items(), key=lambda each: each[1])[-MAX_DEVICES:])
