"""A channel layer for the sockets of one process."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import count
from typing import Any, cast

from channels.layers import BaseChannelLayer, channel_layers

Event = dict[str, Any]

MAX_QUEUED = 100

_held: ContextVar[list[tuple[str, Event]] | None] = ContextVar("held", default=None)


class LocalLayer(BaseChannelLayer):
    extensions = ["groups"]

    def __init__(self) -> None:
        super().__init__()
        self.loop: asyncio.AbstractEventLoop | None = None
        self.queues: dict[str, asyncio.Queue[Event]] = {}
        self.groups: dict[str, set[str]] = {}
        self._numbers = count()

    def start(self) -> None:
        """Call this on the server's loop."""
        self.loop = asyncio.get_running_loop()

    def post(self, group: str, event: Event) -> None:
        """Send from any thread, without waiting. With no server running, nobody listens."""
        if (held := _held.get()) is not None:
            held.append((group, event))
        elif self.loop:
            self.loop.call_soon_threadsafe(self._spread, group, event)

    @contextmanager
    def posting_afterward(self) -> Iterator[None]:
        """For short work. A loop that is woken sooner fights it for the interpreter."""
        held: list[tuple[str, Event]] = []
        token = _held.set(held)
        try:
            yield
        finally:
            _held.reset(token)
            for group, event in held:
                self.post(group, event)

    async def new_channel(self, prefix: str = "socket") -> str:
        channel = f"{prefix}.{next(self._numbers)}"
        self.queues[channel] = asyncio.Queue(MAX_QUEUED)
        return channel

    def close_channel(self, channel: str, groups: Iterable[str]) -> None:
        del self.queues[channel]
        for group in groups:
            self._leave(group, channel)

    async def send(self, channel: str, message: Event) -> None:
        self._deliver([channel], message)

    async def receive(self, channel: str) -> Event:
        return await self.queues[channel].get()

    async def group_add(self, group: str, channel: str) -> None:
        self.groups.setdefault(group, set()).add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        self._leave(group, channel)

    async def group_send(self, group: str, message: Event) -> None:
        self._spread(group, message)

    async def count_listeners(self, groups: list[str]) -> list[int]:
        """For each group, the processes with a socket in it."""
        return self.listeners_here(groups)

    def listeners_in(self, groups: list[str]) -> list[int]:
        """As `count_listeners`, from any thread but the loop's."""
        return self.listeners_here(groups)

    def listeners_here(self, groups: list[str]) -> list[int]:
        return [int(group in self.groups) for group in groups]

    def _spread(self, group: str, event: Event) -> None:
        self._deliver(self.groups.get(group, ()), event)

    def _leave(self, group: str, channel: str) -> None:
        with suppress(KeyError):
            self.groups[group].remove(channel)
            if not self.groups[group]:
                del self.groups[group]

    def _deliver(self, channels: Iterable[str], event: Event) -> None:
        for channel in channels:
            queue = self.queues[channel]
            if not queue.full():
                queue.put_nowait(event)
                continue
            while not queue.empty():
                queue.get_nowait()
            queue.put_nowait({"type": "catch_up"})


def layer() -> LocalLayer:
    return cast(LocalLayer, channel_layers["default"])
