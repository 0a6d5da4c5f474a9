"""One Daphne process. Importing this installs its event loop."""

import asyncio
import gc
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from daphne.server import Server
from twisted.internet import defer, task
from twisted.internet import reactor as untyped_reactor
from twisted.logger import STDLibLogObserver, globalLogPublisher

from games.api.socket import UNAVAILABLE
from games.jobs import pool

from . import routing, startup
from .connections import MESSAGE_BYTES, Connection, ConnectionLimits, Socket

reactor: Any = untyped_reactor

MAX_CONNECTIONS = 20_000
SPARE_DESCRIPTORS = 200
# Autobahn holds what it sends to its limit too, and a full challenge is the longest push.
PUSH_BYTES = 64 * 1024
PING_SECONDS = 45  # under the minute after which proxies close a quiet socket
SECONDS_TO_FINISH = 10


class Worker(Server):  # type: ignore[misc]
    def __init__(
        self, listener: socket.socket, ready: Callable[[], None], *, is_first: bool = True
    ) -> None:
        super().__init__(
            routing.application,
            endpoints=["adopted below"],
            signal_handlers=False,
            websocket_max_message_size=PUSH_BYTES,
            websocket_max_frame_size=MESSAGE_BYTES,
            websocket_timeout=-1,  # or Daphne closes every socket after a day
            ping_interval=PING_SECONDS,
            application_close_timeout=pool.LONGEST_WAIT_SECONDS + 10,
            ready_callable=lambda: reactor.callLater(0, self._open, listener, ready),
        )
        # Daphne's own endpoint for a descriptor knows only IPv4.
        self.endpoints: list[str] = []
        self.limits = ConnectionLimits(_max_connections())
        self.is_first, self.stopping = is_first, False

    def _open(self, listener: socket.socket, ready: Callable[[], None]) -> None:
        # Daphne sends Twisted's log to nowhere, errors and all.
        globalLogPublisher.addObserver(STDLibLogObserver("twisted"))  # type: ignore[arg-type]
        self.http_factory.buildProtocol = self._accept
        self.http_factory.log = lambda request: None  # it would format a line for no log
        self.ws_factory.protocol = Socket
        # So that a message too large is told why, with code 1009. Each call also sets whether a
        # sandboxed page may connect, which Daphne had allowed.
        self.ws_factory.setProtocolOptions(failByDrop=False, allowNullOrigin=True)
        listener.setblocking(False)
        self.port = reactor.adoptStreamPort(listener.fileno(), listener.family, self.http_factory)
        self.port.numberAccepts = 1
        listener.close()
        if threading.current_thread() is threading.main_thread():  # not under runserver
            for number in (signal.SIGTERM, signal.SIGINT):
                signal.signal(number, self._on_signal)
        task.LoopingCall(self.limits.sweep).start(1)
        startup.start(is_first=self.is_first)
        ready()

    def _accept(self, address: object) -> Connection:
        # Twisted adds 20 to this after each full round, and would outrun the spare descriptors.
        self.port.numberAccepts = 1
        return Connection(self.http_factory, self.limits)

    def _on_signal(self, *received: object) -> None:
        """systemd and the supervisor may both send one, and Twisted can stop only once."""
        if not self.stopping:
            self.stopping = True
            reactor.callFromThread(reactor.stop)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        """Daphne would buffer all of a streamed answer for a slow reader."""
        await super().handle_reply(protocol, message)
        while message.get("more_body") and protocol.channel in self.limits.backed_up:
            await asyncio.sleep(0.02)

    def kill_all_applications(self) -> defer.Deferred[None]:
        """Daphne calls this when it is told to stop."""
        return defer.ensureDeferred(self._finish())

    async def _finish(self) -> None:
        self.port.stopListening()
        pool.shared().close()
        for each in list(self.limits.sockets):
            if each.state == each.STATE_OPEN:
                each.serverClose(UNAVAILABLE)
        deadline = time.monotonic() + SECONDS_TO_FINISH
        while self.limits.plain and time.monotonic() < deadline:
            await task.deferLater(reactor, 0.05)
            for connection in list(self.limits.plain):
                if not connection.requests:
                    connection.loseConnection()
        await task.deferLater(reactor, 0.05)


def run(listener: socket.socket, ready: Callable[[], None], *, is_first: bool) -> None:
    """Serve until SIGTERM or SIGINT, then answer the requests under way."""
    # What is loaded by now stays, and scanning it would stall a move at every full collection.
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000)
    Worker(listener, ready, is_first=is_first).run()


def _max_connections() -> int:
    """Out of descriptors, Daphne would drop callers without a word."""
    if sys.platform == "win32":
        return MAX_CONNECTIONS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MAX_CONNECTIONS + SPARE_DESCRIPTORS
    if soft != resource.RLIM_INFINITY and soft < wanted:
        raised = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
        wanted = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return max(wanted - SPARE_DESCRIPTORS, wanted // 4)
