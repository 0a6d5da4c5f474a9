"""Tells all of a player's sockets about a change, and a challenge's about its standings."""

import json
import threading
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import transaction

from .local_layer import layer

_changed: set[UUID] = set()
_noted = threading.Condition()


def group_of(player_id: int) -> str:
    return f"player.{player_id}"


def game_message(game: dict[str, Any] | None, request_id: str | None = None) -> dict[str, Any]:
    return {"type": "game", "game": game, "request_id": request_id}


def send_to_player(player_id: int, message: dict[str, Any]) -> None:
    _send(player_id, {"type": "forward", "text": json.dumps(message, separators=(",", ":"))})


def close_sockets(player_id: int, credential_id: UUID | None = None) -> None:
    """Closes the sockets of one credential, or all of the player's."""
    credential = credential_id and str(credential_id)
    # A missed move is made good by the next one. This is not, and is safe to send twice.
    _send(player_id, {"type": "dismiss", "credential": credential, "vital": True})


def entrants_of(challenge_id: UUID | str) -> str:
    return f"challenge.{challenge_id}"


def listening(player_ids: list[int]) -> set[int]:
    """Those who have a socket open."""
    counts = layer().listeners_in([group_of(each) for each in player_ids])
    return {each for each, count in zip(player_ids, counts, strict=True) if count}


def follow(player_id: int, challenge_id: UUID, starts_at: datetime | None) -> None:
    """The player's sockets get this challenge's standings from now on."""
    event = {"type": "follow", "id": str(challenge_id), "lobby": not starts_at, "vital": True}
    transaction.on_commit(lambda: _send(player_id, event))


def send_to_entrants(challenge_id: UUID, event: dict[str, Any]) -> None:
    layer().post(entrants_of(challenge_id), event)


def note_change(challenge_id: UUID) -> None:
    """Have a challenge's standings sent, once the change is committed."""
    transaction.on_commit(lambda: note_now(challenge_id))


def note_now(challenge_id: UUID) -> None:
    with _noted:
        _changed.add(challenge_id)
        _noted.notify()


def take_changes() -> set[UUID]:
    """The challenges whose standings have changed. Waits until there is one."""
    with _noted:
        _noted.wait_for(lambda: _changed)
        taken = _changed.copy()
        _changed.clear()
    return taken


def _send(player_id: int, event: dict[str, Any]) -> None:
    """Call this after the commit. It only queues the event, so it cannot fail a saved change."""
    layer().post(group_of(player_id), event)
