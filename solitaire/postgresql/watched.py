"""A connection that gives up on a frozen server. TCP never would, since its kernel answers."""

import socket
import threading
import time
from contextlib import suppress
from typing import Any

import psycopg

SUSPECT_SECONDS = 2
PROBE_SECONDS = 3
PATIENCE_SECONDS = 30

_waiting: dict["WatchedConnection", float] = {}


class WatchedConnection(psycopg.Connection[Any]):
    def wait(self, *arguments: Any, **settings: Any) -> Any:
        _waiting[self] = time.monotonic()
        try:
            return super().wait(*arguments, **settings)
        finally:
            _waiting.pop(self, None)

    def cut(self) -> None:
        with (
            suppress(OSError, psycopg.Error),
            socket.socket(fileno=socket.dup(self.fileno())) as own,
        ):
            own.shutdown(socket.SHUT_RDWR)


def watch(parameters: dict[str, Any]) -> None:
    threading.Thread(target=_watch, args=(parameters,), name="database", daemon=True).start()


def _watch(parameters: dict[str, Any]) -> None:
    """A slow statement is left alone for as long as the server answers another.

    A pooler would queue that one behind our own, so it goes to another database, which has its own
    pool. A pooler may refuse that by itself, so a long wait is probed in our database too.
    """
    other = "template1" if parameters["dbname"] == "postgres" else "postgres"
    while True:
        time.sleep(SUSPECT_SECONDS / 4)
        now = time.monotonic()
        waited = now - min(_waiting.copy().values(), default=now)
        if waited < SUSPECT_SECONDS:
            continue
        asked = parameters if waited > PATIENCE_SECONDS else parameters | {"dbname": other}
        probe = threading.Thread(target=_probe, args=(asked,), daemon=True)
        probe.start()
        probe.join(PROBE_SECONDS)
        if probe.is_alive():
            for connection in _waiting.copy():
                connection.cut()
        else:
            time.sleep(SUSPECT_SECONDS)


def _probe(parameters: dict[str, Any]) -> None:
    """A refusal is an answer too. A pooler would accept a connection alone by itself."""
    with suppress(psycopg.Error), WatchedConnection.connect(**parameters) as connection:
        connection.execute("SELECT 1")
