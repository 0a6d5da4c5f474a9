"""Serves Django's synchronous stack over ASGI with one thread hop a request.

Django's own ASGI handler hops for every middleware, on a new thread with a new database
connection. Here a few fixed threads keep their connections.
"""

import asyncio
import re
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext, suppress
from contextvars import Context
from functools import partial
from io import BytesIO
from typing import Any, NamedTuple

from corsheaders.middleware import CorsMiddleware
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.db import close_old_connections, connection
from django.http.response import HttpResponseBase

from games.api.common import bodies, errors
from games.api.common.middleware import API_ROOT
from games.api.common.pace import pace
from games.jobs.pool import MAX_WAITING
from games.push.local_layer import layer
from games.push.lulls import lulls
from solitaire.databases import CONNECTIONS_A_PROCESS

from . import lanes, metrics, proxies
from .command_threads import CommandThreads

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

# Threads are made as they are needed. Those that wait for the solver never take the last ones.
THREADS = 16 + MAX_WAITING
# Beyond this, an answer would come too late to be of use.
MAX_REQUESTS = 1000
# One player's commands go one at a time, and this many of their other calls.
LANE_WIDTH, MAX_REQUESTS_A_CALLER = 6, 200
COMMAND = re.compile(r"/(sync|move|undo|redo|finish|pause|resume|resign|clock)/?$")


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    content: bytes
    route: str = "other"


class Handled(NamedTuple):
    answer: Answer
    player_id: int | None = None
    stream: HttpResponseBase | None = None  # whose content is still to be made


class HttpHandler(BaseHandler):
    def __init__(self) -> None:
        self.load_middleware()
        self.under_way = 0
        self._callers: Counter[int | None] = Counter()
        self._lanes = lanes.Lanes()
        self._threads = ThreadPoolExecutor(THREADS, "http")
        # Threads side by side waste time on the interpreter's lock, and SQLite has one writer.
        at_once = 1 if connection.vendor == "sqlite" else CONNECTIONS_A_PROCESS
        self._commands = CommandThreads[Handled](CONNECTIONS_A_PROCESS, at_once)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        body, more, most = bytearray(), True, bodies.max_bytes(scope["path"])
        while more and len(body) <= most:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body += message.get("body", b"")
            more = message.get("more_body", False)
        began = time.perf_counter()
        (status, headers, content, route), _, stream = await self._handle(scope, bytes(body))
        try:
            await send({"type": "http.response.start", "status": status, "headers": headers})
            if stream and scope["method"] != "HEAD":  # Daphne would send the pieces even so
                await self._send_pieces(iter(stream), receive, send)
            await send({"type": "http.response.body", "body": content})
        finally:
            if stream:
                self._threads.submit(stream.close)
        metrics.note_request(route, status, time.perf_counter() - began)

    async def _handle(self, scope: Message, body: bytes) -> Handled:
        caller = lanes.caller_of(scope) if scope["path"].startswith(API_ROOT) else None
        crowds = caller and self._callers[caller] >= MAX_REQUESTS_A_CALLER
        if crowds or self.under_way >= MAX_REQUESTS:
            # A browser takes a refused preflight for a lost network, and never sees the 503.
            refuse: Any = CorsMiddleware(lambda request: errors.unavailable("server"))
            with suppress(ValueError, LookupError):  # a header that cannot be decoded
                return Handled(answer_of(refuse(ASGIRequest(scope, BytesIO()))))
            return Handled(answer_of(errors.unavailable("server")))
        is_command = bool(COMMAND.search(scope["path"]))
        self.under_way += 1
        self._callers[caller] += 1
        try:
            width = 1 if is_command else LANE_WIDTH
            async with self._lanes.lane(caller, width) if caller else nullcontext():
                handled = await (
                    self._command(scope, body)
                    if is_command
                    else asyncio.wrap_future(
                        self._threads.submit(_afresh(self._respond, scope, body))
                    )
                )
        finally:
            self.under_way -= 1
            self._callers[caller] -= 1
            if not self._callers[caller]:
                del self._callers[caller]
        if caller and handled.player_id:
            self._lanes.learn(caller, handled.player_id)
        return handled

    async def _command(self, scope: Message, body: bytes) -> Handled:
        began = time.monotonic()
        with lulls.busy():
            handled = await self._commands.run(_afresh(self._carry_out, scope, body))
        pace.note((now := time.monotonic()) - began, now)
        return handled

    def _carry_out(self, scope: Message, body: bytes) -> Handled:
        with layer().posting_afterward():
            return self._respond(scope, body)

    def _respond(self, scope: Message, body: bytes) -> Handled:
        if len(body) > bodies.max_bytes(scope["path"]):
            return Handled(answer_of(errors.too_large(scope["path"])))
        try:
            request = ASGIRequest(proxies.seen_through(scope), BytesIO(body))
        except (ValueError, LookupError) as error:  # a header that cannot be decoded
            return Handled(answer_of(errors.bad_request(error)))
        response = self.get_response(request)
        route = f"/{match.route}" if (match := request.resolver_match) else "other"
        player_id = getattr(getattr(request, "auth", None), "player_id", None)
        close_old_connections()  # all that we need of Django's signals around a request
        if not response.streaming:
            return Handled(answer_of(response, route), player_id)
        if request.path.startswith(API_ROOT):
            return Handled(
                Answer(response.status_code, _headers(response), b"", route), player_id, response
            )
        with closing(response):  # a static file
            return Handled(answer_of(response, route), player_id)

    async def _send_pieces(self, pieces: Iterator[bytes], receive: Receive, send: Send) -> None:
        """No thread or database connection is held between two pieces."""
        gone = asyncio.ensure_future(receive())
        try:
            while not gone.done():
                piece = await asyncio.wrap_future(self._threads.submit(_next_piece, pieces))
                if piece is None:
                    return
                await send({"type": "http.response.body", "body": piece, "more_body": True})
        finally:
            gone.cancel()


def _afresh(
    respond: Callable[[Message, bytes], Handled], scope: Message, body: bytes
) -> Callable[[], Handled]:
    """In a new context, so that no request inherits the language of the thread's last one."""
    return partial(Context().run, respond, scope, body)


def _next_piece(pieces: Iterator[bytes]) -> bytes | None:
    try:
        return next(pieces, None)
    finally:
        close_old_connections()


def answer_of(response: HttpResponseBase, route: str = "other") -> Answer:
    return Answer(response.status_code, _headers(response), b"".join(response), route)


def _headers(response: HttpResponseBase) -> list[tuple[bytes, bytes]]:
    headers = [(name.encode(), value.encode("latin1")) for name, value in response.items()]
    cookies = response.cookies.values()
    return headers + [(b"Set-Cookie", cookie.OutputString().encode()) for cookie in cookies]
