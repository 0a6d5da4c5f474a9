"""One player's requests take turns among themselves, so they cannot crowd out anyone else's."""

import asyncio
from collections.abc import Hashable, Mapping
from typing import Any
from weakref import WeakValueDictionary

from django.http.cookie import parse_cookie

from games.players.sessions import keys_in

MAX_REMEMBERED = 20_000


def caller_of(scope: Mapping[str, Any]) -> int | None:
    """Stands for the request's token or session, which is not checked here."""
    headers = dict(scope["headers"])
    token = headers.get(b"authorization", b"")
    if token[:7].lower() == b"bearer ":
        return hash(token[7:].strip())
    keys = keys_in(parse_cookie(headers.get(b"cookie", b"").decode("latin1")))
    return hash(keys[0]) if keys else None


class Lanes:
    def __init__(self) -> None:
        self._players: dict[int, int] = {}
        self._lanes: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()

    def lane(self, caller: int, width: int) -> asyncio.Semaphore:
        """It lasts while any request holds it."""
        key = self._players.get(caller, caller), width
        return self._lanes.setdefault(key, asyncio.Semaphore(width))

    def learn(self, caller: int, player_id: int) -> None:
        """From an answer, so that all of a player's tokens share their lanes."""
        if len(self._players) >= MAX_REMEMBERED:
            self._players.clear()
        self._players[caller] = player_id
