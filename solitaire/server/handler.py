"""Serves Django's synchronous stack over ASGI with one thread hop a request.

Django's own ASGI handler hops for every middleware, on a new thread with a new database
connection. Here a few fixed threads keep their connections.
"""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from io import BytesIO
from typing import Any, NamedTuple

from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestDataTooBig
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.db import connection
from django.http.response import HttpResponseBase

from games.analysis.pool import MOST_WAITING
from games.api import errors
from games.api.pace import pace
from games.layers.local import layer

from . import metrics, proxies

Message = Mapping[str, Any]

# Requests that wait for the solver can never take the threads that moves need.
THREADS = 8 + MOST_WAITING
# Beyond this, an answer would come too late to be of use.
MOST_REQUESTS = 1000
COMMAND = re.compile(r"/(sync|move|undo|redo|clock)/?$")


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    content: bytes
    route: str = "other"


class HttpHandler(BaseHandler):
    def __init__(self) -> None:
        self.load_middleware()
        self.under_way = 0
        self._threads = ThreadPoolExecutor(THREADS, "http")
        # SQLite has one writer, and the others would poll for their turn with ever longer naps.
        one_writer = connection.vendor == "sqlite"
        self._for_commands = ThreadPoolExecutor(1, "commands") if one_writer else self._threads

    async def __call__(
        self,
        scope: Message,
        receive: Callable[[], Awaitable[Message]],
        send: Callable[[Message], Awaitable[None]],
    ) -> None:
        layer().start()
        body, more = b"", True
        while more and len(body) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body, more = body + message.get("body", b""), message.get("more_body", False)
        began = time.perf_counter()
        status, headers, content, route = await self._answer(scope, body)
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": content})
        metrics.note_request(route, status, time.perf_counter() - began)

    async def _answer(self, scope: Message, body: bytes) -> Answer:
        if self.under_way >= MOST_REQUESTS:
            return answer_of(errors.overloaded())
        self.under_way += 1
        is_command, began = COMMAND.search(scope["path"]), time.monotonic()
        try:
            loop = asyncio.get_running_loop()
            threads = self._for_commands if is_command else self._threads
            # A new context, so that no request inherits the language of the thread's last one.
            return await loop.run_in_executor(threads, Context().run, self._respond, scope, body)
        finally:
            self.under_way -= 1
            if is_command:
                pace.note((now := time.monotonic()) - began, now)

    def _respond(self, scope: Message, body: bytes) -> Answer:
        if len(body) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return answer_of(errors.bad_request(RequestDataTooBig()))
        try:
            request = ASGIRequest(proxies.seen_through(scope), BytesIO(body))
        except (ValueError, LookupError) as error:  # a header that cannot be decoded
            return answer_of(errors.bad_request(error))
        signals.request_started.send(sender=type(self), scope=scope)
        response = self.get_response(request)
        try:
            match = request.resolver_match
            return answer_of(response, f"/{match.route}" if match else "other")
        finally:
            response.close()


def answer_of(response: HttpResponseBase, route: str = "other") -> Answer:
    headers = [(name.encode(), value.encode("latin1")) for name, value in response.items()]
    cookies = response.cookies.values()
    headers += [(b"Set-Cookie", cookie.OutputString().encode()) for cookie in cookies]
    return Answer(response.status_code, headers, b"".join(response), route)
