"""Telling entrants, on whatever page they have open, that a race or a rematch is starting."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.utils import timezone

from games.models import Challenge, Entry
from games.push import events

from .standings import written

CALL_LASTS = timedelta(minutes=1)


def shares_the_clock(challenge: Challenge, now: datetime) -> bool:
    """Someone who takes the deal after the call has ended has a clock of their own."""
    return challenge.start == Challenge.Start.TOGETHER and _is_being_called(challenge, now)


def send(challenge: Challenge, player_ids: Iterable[int]) -> None:
    """Each is sent to a player, since a socket may not have begun to follow a new rematch."""
    transaction.on_commit(partial(_send, challenge, list(player_ids)))


def missed(entries: Iterable[Entry]) -> list[dict[str, Any]]:
    """The calls that are still going, for a socket that has just connected."""
    now = timezone.now()
    return [
        _message(entry.challenge)
        for entry in entries
        if not entry.game_id
        and _is_being_called(entry.challenge, now)
        and (entry.invited or entry.challenge.start == Challenge.Start.TOGETHER)
    ]


def _is_being_called(challenge: Challenge, now: datetime) -> bool:
    return challenge.starts_at is not None and now < challenge.starts_at + CALL_LASTS


def _send(challenge: Challenge, player_ids: list[int]) -> None:
    message = _message(challenge)
    for player_id in player_ids:
        events.send_to_player(player_id, message)


def _message(challenge: Challenge) -> dict[str, Any]:
    return {
        "type": "call",
        "id": str(challenge.pk),
        "start": challenge.start,
        "starts_at": challenge.starts_at and written(challenge.starts_at),
        "now": written(timezone.now()),
    }
