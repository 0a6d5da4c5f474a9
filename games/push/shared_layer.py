"""A channel layer that also reaches other processes, through Redis. It works on without it."""

import asyncio
import json
import logging
import secrets
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.client import PubSub

from games import outages, redis_link

from .local_layer import Event, LocalLayer

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 5
PING_SECONDS = 2
COUNT_SECONDS = 0.5
RETRY_SECONDS = 1
MAX_REPEATED = 1000
_ID_LENGTH = 16


class Link:
    """One spell of being connected. Each of its two queues is sent in order."""

    def __init__(self, client: Redis, listener: PubSub) -> None:
        self.client, self.listener = client, listener
        self.messages: asyncio.Queue[tuple[str, str]] = asyncio.Queue()
        self.requests: asyncio.Queue[Callable[[], Awaitable[object]]] = asyncio.Queue()
        self.questions: deque[asyncio.Future[list[int]]] = deque()
        self.pongs: asyncio.Queue[None] = asyncio.Queue()

    def count(self, channels: list[str]) -> asyncio.Future[list[int]]:
        """Answered once every subscription before it is in force."""
        self.questions.append(asyncio.get_running_loop().create_future())
        self.requests.put_nowait(partial(self._count, channels))
        return self.questions[-1]

    async def _count(self, channels: list[str]) -> None:
        await self._ping()
        counts = await self.client.pubsub_numsub(*channels) if channels else []
        self.questions.popleft().set_result([count for _, count in counts])

    async def _ping(self) -> None:
        await self.listener.ping()
        await self.pongs.get()

    async def publish(self) -> None:
        while True:
            batch = self.client.pipeline(transaction=False)
            batch.publish(*await self.messages.get())
            while not self.messages.empty():
                batch.publish(*self.messages.get_nowait())
            async with asyncio.timeout(PATIENCE_SECONDS):
                await batch.execute()

    async def ask(self) -> None:
        while True:
            request = await self.requests.get()
            async with asyncio.timeout(PATIENCE_SECONDS):
                await request()

    async def pulse(self) -> None:
        """So that a Redis which has gone silent is noticed."""
        while True:
            await asyncio.sleep(PING_SECONDS)
            self.requests.put_nowait(self._ping)

    async def listen(self, hear: Callable[[str, str], None]) -> None:
        async for message in self.listener.listen():
            if message["type"] == "message":
                hear(message["channel"].decode(), message["data"].decode())
            elif message["type"] == "pong":
                self.pongs.put_nowait(None)


class SharedLayer(LocalLayer):
    """Our own sockets hear at once. The rest goes through Redis, in order and in batches."""

    def __init__(self, url: str, prefix: str) -> None:
        super().__init__()
        self._url, self._prefix = url, f"{prefix}:"
        self._id = secrets.token_hex(_ID_LENGTH // 2)
        self._link: Link | None = None
        self._vital: deque[tuple[str, Event]] = deque(maxlen=MAX_REPEATED)

    @property
    def connected(self) -> bool:
        return self._link is not None

    def start(self) -> None:
        if not self.loop:
            super().start()
            self._task = asyncio.create_task(self._stay_linked())

    async def group_add(self, group: str, channel: str) -> None:
        await super().group_add(group, channel)
        if link := self._link:
            link.requests.put_nowait(partial(link.listener.subscribe, self._prefix + group))
            await asyncio.shield(link.count([]))

    async def count_listeners(self, groups: list[str]) -> list[int]:
        channels = [self._prefix + group for group in groups]
        listeners = await asyncio.shield(self._link.count(channels)) if self._link else []
        return listeners or self.listeners_here(groups)

    def listeners_in(self, groups: list[str]) -> list[int]:
        with suppress(TimeoutError):
            if self.loop:
                counting = asyncio.run_coroutine_threadsafe(self.count_listeners(groups), self.loop)
                return counting.result(COUNT_SECONDS)
        return self.listeners_here(groups)

    def _spread(self, group: str, event: Event) -> None:
        super()._spread(group, event)
        if event.get("vital"):
            self._vital.append((group, event))
        self._publish(group, event)

    def _publish(self, group: str, event: Event) -> None:
        if self._link:
            self._link.messages.put_nowait((self._prefix + group, self._id + json.dumps(event)))

    def _leave(self, group: str, channel: str) -> None:
        super()._leave(group, channel)
        if (link := self._link) and group not in self.groups:
            link.requests.put_nowait(partial(link.listener.unsubscribe, self._prefix + group))

    def _hear(self, channel: str, text: str) -> None:
        if not text.startswith(self._id):
            group = channel.removeprefix(self._prefix)
            self._deliver(self.groups.get(group, ()), json.loads(text[_ID_LENGTH:]))

    async def _stay_linked(self) -> None:
        while True:
            try:
                async with (
                    redis_link.async_client(self._url) as client,
                    client.pubsub() as listener,
                ):
                    await self._use(Link(client, listener))
            except* (RedisError, OSError) as errors:
                outages.report("Redis", errors.exceptions[0])
            except* Exception:
                logger.exception("The link to Redis failed.")
            await asyncio.sleep(RETRY_SECONDS)

    async def _use(self, link: Link) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await link.listener.subscribe(self._prefix)  # with none, listening would end
        self._link = link
        try:
            async with asyncio.TaskGroup() as tasks:
                for work in (link.publish(), link.ask(), link.pulse(), link.listen(self._hear)):
                    tasks.create_task(work)
                await self._rejoin(link)
        finally:
            self._link = None
            while link.questions:
                link.questions.popleft().set_result([])

    async def _rejoin(self, link: Link) -> None:
        """While we were cut off, our sockets may have missed events, and others ours."""
        for group, event in self._vital:
            self._publish(group, event)
        if channels := [self._prefix + group for group in self.groups]:
            link.requests.put_nowait(partial(link.listener.subscribe, *channels))
            await asyncio.shield(link.count([]))
            self._deliver(self.queues, {"type": "catch_up"})
