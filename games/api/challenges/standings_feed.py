"""One socket's share of the challenges that its player has entered."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from typing import Any

from games.challenges.broadcast import text_for
from games.push.lulls import lulls

GAP_SECONDS = 0.5
# How long a send may wait for a lull. It varies, so that a hundred never give up together.
PATIENCE_SECONDS = 0.2, 0.35


class StandingsFeed:
    """Only the latest standings of each challenge wait, and they go out twice a second at most."""

    def __init__(self, send: Callable[[str], Awaitable[None]]) -> None:
        self._send = send
        self._sent_at = -GAP_SECONDS
        self._waiting: dict[str, tuple[str, str | None]] = {}
        self._latest: dict[str, str] = {}
        self._sending: asyncio.Task[None] | None = None

    def offer(self, event: dict[str, Any], entry_id: str | None) -> None:
        # Several workers send standings, and one may overtake another.
        if event["at"] < self._latest.get(event["id"], ""):
            return
        self._latest[event["id"]] = event["at"]
        self._waiting[event["id"]] = event["text"], entry_id
        if self._sending is None or self._sending.done():
            self._sending = asyncio.create_task(self._send_in_turn())

    def stop(self) -> None:
        if self._sending:
            self._sending.cancel()

    async def _send_in_turn(self) -> None:
        while self._waiting:
            latest = time.monotonic() + random.uniform(*PATIENCE_SECONDS)
            if (too_soon := self._sent_at + GAP_SECONDS - time.monotonic()) > 0:
                await asyncio.sleep(too_soon)
            await lulls.wait(latest - time.monotonic())
            self._sent_at = time.monotonic()
            await self._send(text_for(*self._waiting.pop(next(iter(self._waiting)))))
