"""Limits on a connection, applied before Daphne has buffered anything for it."""

import socket
import time
from collections import Counter
from http import HTTPStatus
from io import BytesIO
from typing import Any

from daphne import http_protocol, ws_protocol
from django.conf import settings
from django.http import HttpResponse
from twisted.web import http

from games.api.common import bodies, errors

from . import metrics, proxies
from .handler import answer_of

IDLE_SECONDS = 75  # to read an answer and send the next request; longer than nginx's 60
LINGER_SECONDS = 2  # closing on unread data would reset the connection, and lose our refusal
MAX_CONNECTIONS_AN_ADDRESS = 5000
MAX_UNREAD_ANSWERS = 50
MAX_UNREAD_MESSAGES = 100
MAX_LARGE_BODIES = 16
MESSAGE_BYTES = 4096
SOCKET_BUFFER_BYTES = 64 * 1024


class ConnectionLimits:
    """One process's open connections."""

    def __init__(self, most: int) -> None:
        self.most = most
        self.plain: set[Connection] = set()
        self.sockets: set[Socket] = set()
        self.backed_up: dict[Connection, None] = {}  # oldest first
        self.uploading: set[Connection] = set()
        self.addresses: Counter[str] = Counter()

    def admits(self, address: str) -> bool:
        self.addresses[address] += 1
        capped = settings.RATE_LIMITS and not proxies.is_trusted(address)
        crowded = capped and self.addresses[address] > MAX_CONNECTIONS_AN_ADDRESS
        return not crowded and len(self.plain) + len(self.sockets) <= self.most

    def release(self, address: str) -> None:
        self.addresses[address] -= 1
        if not self.addresses[address]:
            del self.addresses[address]

    def sweep(self) -> None:
        now = time.monotonic()
        for connection in [each for each in self.plain if each.deadline < now]:
            connection.expire()


class Request(http_protocol.WebRequest):  # type: ignore[misc]
    received = 0

    def __init__(self, *arguments: Any) -> None:
        # Twisted would parse form bodies itself, and refuse a bad one with an empty reply.
        super().__init__(*arguments, parsePOSTFormSubmission=False)

    def process(self) -> None:
        self.requestHeaders.removeHeader(b"Daphne-Root-Path")  # Daphne would take anyone's word
        super().process()

    def gotLength(self, length: int | None) -> None:
        self.content = BytesIO()  # Twisted would take a temporary file, on a disk that may be full

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        if self.channel.takes_body(self.received):
            super().handleContentChunk(data)

    def basic_error(self, status: int, status_text: bytes, body: str) -> None:
        if self._response_started:  # a cut-off answer must not look whole
            self.channel.drop("failed")
            return
        code, headers, content, _ = answer_of(errors.error_response(status, body.rstrip(".") + "."))
        self.handle_reply({"type": "http.response.start", "status": code, "headers": headers})
        self.handle_reply({"type": "http.response.body", "body": content})


class Connection(http.HTTPChannel):
    requestFactory: Any = Request
    transport: Any
    receiving = refused = False
    target = ""  # the path of the request that is arriving

    def __init__(self, factory: Any, limits: ConnectionLimits) -> None:
        super().__init__()
        self.factory, self.limits = factory, limits
        self.deadline = time.monotonic() + settings.REQUEST_SECONDS

    def connectionMade(self) -> None:
        super().connectionMade()
        self.address = self.transport.getPeer().host
        self.limits.plain.add(self)
        if not self.limits.admits(self.address):
            self.refuse("connections", errors.unavailable("server"))
            self.transport.loseConnection()  # lingering would hold the descriptor that we lack

    def connectionLost(self, reason: Any = None) -> None:
        self.limits.plain.discard(self)
        self.limits.uploading.discard(self)
        self.limits.backed_up.pop(self, None)
        self.limits.release(self.address)
        super().connectionLost(reason)

    def dataReceived(self, data: bytes) -> None:
        if self.refused:
            return
        if not self.receiving and not self.requests:
            # Counted from the first byte, so that dripping cannot put it off.
            self.receiving, self.deadline = True, time.monotonic() + settings.REQUEST_SECONDS
        super().dataReceived(data)

    def lineReceived(self, line: bytes) -> None:
        if line.startswith(b"POST /"):
            self.target = line.split()[1].decode("latin1")
        if not self.refused:
            super().lineReceived(line)

    def headerReceived(self, line: bytes) -> bool:
        try:
            return bool(super().headerReceived(line))
        except ValueError:  # a length with thousands of digits
            self.refuse_body()
            return False

    def allHeadersReceived(self) -> None:
        if self.takes_body(self.length or 0):
            super().allHeadersReceived()

    def takes_body(self, size: int) -> bool:
        if size > bodies.max_bytes(self.target):
            self.refuse_body()
        elif size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self.limits.uploading.add(self)
            if len(self.limits.uploading) > MAX_LARGE_BODIES:
                self.limits.uploading.discard(self)
                self.refuse("uploads", errors.unavailable("server"))
        return not self.refused

    def rawDataReceived(self, data: bytes) -> None:
        if not self.refused:
            super().rawDataReceived(data)

    def allContentReceived(self) -> None:
        if self in self.limits.backed_up:
            self.drop("unread")
        elif not self.refused:
            self.receiving, self.deadline = False, float("inf")
            super().allContentReceived()

    def requestDone(self, request: Any) -> None:
        self.deadline, self.target = time.monotonic() + IDLE_SECONDS, ""
        self.limits.uploading.discard(self)
        super().requestDone(request)

    def pauseProducing(self) -> None:
        """Twisted calls this when more than 64 KB wait to be written, also after an upgrade."""
        super().pauseProducing()
        if self not in self.limits.plain:
            self.drop("unread")
            return
        self.limits.backed_up[self] = None
        self.deadline = min(self.deadline, time.monotonic() + IDLE_SECONDS)
        if len(self.limits.backed_up) > MAX_UNREAD_ANSWERS:
            next(iter(self.limits.backed_up)).drop("unread")

    def resumeProducing(self) -> None:
        self.limits.backed_up.pop(self, None)
        if self.requests and not (self.receiving or self.refused):  # a streamed answer goes on
            self.deadline = float("inf")
        super().resumeProducing()

    def expire(self) -> None:
        if self.receiving and not self.refused:
            message = f"The request took more than {settings.REQUEST_SECONDS} s to arrive."
            self.refuse("slow", errors.error_response(408, message))
        elif self.refused or self in self.limits.backed_up or self.transport.disconnecting:
            self.transport.abortConnection()
        else:
            self.loseConnection()

    def refuse_body(self) -> None:
        self.refuse("body", errors.too_large(self.target))

    def lineLengthExceeded(self, line: bytes) -> None:
        self._respondToBadRequestAndDisconnect()

    def _respondToBadRequestAndDisconnect(self) -> None:
        message = "This is not valid HTTP, or its address and headers exceed 16 KB."
        self.refuse("malformed", errors.error_response(400, message))

    def refuse(self, limit: str, response: HttpResponse) -> None:
        """Answer at once, and throw away whatever else comes."""
        if self.refused:
            return
        self.refused, self.deadline = True, time.monotonic() + LINGER_SECONDS
        metrics.DROPPED.labels(limit).inc()
        response["Content-Length"], response["Connection"] = len(response.content), "close"
        status, headers, content, _ = answer_of(response)
        self.writeHeaders(b"HTTP/1.1", b"%d" % status, HTTPStatus(status).phrase.encode(), headers)
        self.write(content)

    def drop(self, limit: str) -> None:
        self.refused = True
        self.limits.backed_up.pop(self, None)
        metrics.DROPPED.labels(limit).inc()
        self.transport.abortConnection()


class Socket(ws_protocol.WebSocketProtocol):  # type: ignore[misc]
    def connectionMade(self) -> None:
        super().connectionMade()
        self.upgraded: Connection = self.transport.producer
        self.upgraded.limits.plain.discard(self.upgraded)
        self.upgraded.limits.uploading.discard(self.upgraded)  # any method can ask to upgrade
        self.upgraded.limits.sockets.add(self)
        # The kernel would keep megabytes for a client that does not read.
        handle = self.transport.getHandle()
        handle.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SOCKET_BUFFER_BYTES)

    def connectionLost(self, reason: Any) -> None:
        self.upgraded.limits.sockets.discard(self)
        self.upgraded.limits.release(self.upgraded.address)
        super().connectionLost(reason)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if len(payload) > MESSAGE_BYTES:  # in several frames, or it would not have got here
            self.dropConnection(abort=True)
        elif self.application_queue.qsize() < MAX_UNREAD_MESSAGES:
            super().onMessage(payload, isBinary)
        elif not self.upgraded.refused:
            self.upgraded.drop("messages")

    def handle_reply(self, message: dict[str, Any]) -> None:
        if self.state not in (self.STATE_CLOSING, self.STATE_CLOSED):  # Autobahn would raise
            super().handle_reply(message)

    def onClose(self, wasClean: bool, code: int | None, reason: str | None) -> None:
        if hasattr(self, "server"):  # Daphne sets it only after a sound handshake
            super().onClose(wasClean, code, reason)
