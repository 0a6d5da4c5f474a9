"""Whether a player has a second device open, which must see each move with no wait for the pace.

Each socket greets the player's others, in any process, and they greet it back.
"""

from collections import Counter
from typing import Any
from uuid import uuid4

from .events import group_of
from .local_layer import layer

_sockets_with_company: Counter[int] = Counter()


def has(player_id: int) -> bool:
    """As far as this process's sockets know. Pages are told by their own."""
    return player_id in _sockets_with_company


class Company:
    """The sockets of the player's other devices, as one socket knows them."""

    def __init__(self, player_id: int, browser: str | None) -> None:
        """The tabs of one browser share its storage, so they are no company for each other."""
        self._player_id, self._id = player_id, uuid4().hex
        self._device = browser or self._id
        self._others: set[str] = set()
        self._say("hello")

    def hear(self, event: dict[str, Any]) -> bool | None:
        """Whether there is company, if that has changed."""
        had = bool(self._others)
        if event["device"] == self._device:
            return None
        if event["word"] == "hello":
            self._say("here")
        (self._others.discard if event["word"] == "bye" else self._others.add)(event["socket"])
        if had == bool(self._others):
            return None
        self._count(-1 if had else 1)
        return not had

    def leave(self) -> None:
        self._count(-bool(self._others))
        self._say("bye")

    def _count(self, change: int) -> None:
        _sockets_with_company[self._player_id] += change
        if not _sockets_with_company[self._player_id]:
            del _sockets_with_company[self._player_id]

    def _say(self, word: str) -> None:
        event = {"type": "meet", "word": word, "socket": self._id, "device": self._device}
        layer().post(group_of(self._player_id), event)
