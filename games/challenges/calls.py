"""Telling entrants, on whatever page they have open, that a race or a rematch is starting."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.utils import timezone

from games.models import Challenge, Entry
from games.play.tries import written
from games.push import events

CALL_LASTS = timedelta(minutes=1)


def shares_the_clock(challenge: Challenge, now: datetime) -> bool:
    """Someone who takes the deal after the call has ended has a clock of their own."""
    starts_at = challenge.starts_at if challenge.start == Challenge.Start.TOGETHER else None
    return starts_at is not None and now < starts_at + CALL_LASTS


def send(challenge: Challenge, player_ids: Iterable[int]) -> None:
    """Each is sent to a player, since a socket may not have begun to follow a new rematch."""
    transaction.on_commit(partial(_send, challenge, list(player_ids)))


def missed(entries: Iterable[Entry]) -> list[dict[str, Any]]:
    """For a socket that has just connected. After its minute, a call is only news."""
    now = timezone.now()
    return [
        _message(entry.challenge)
        for entry in entries
        if not entry.game_id
        and entry.challenge.starts_at
        and (entry.invited or shares_the_clock(entry.challenge, now))
    ]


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
