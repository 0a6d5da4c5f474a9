"""Django's PostgreSQL backend, failing fast in an outage.

Every caller would otherwise wait out the pool's timeout, and leave no thread for pages and files.
"""

import threading
from typing import Any

from django.db.backends.postgresql import base
from psycopg import Connection, OperationalError

_down = threading.Event()
_trying = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if (is_trial := _down.is_set()) and not _trying.acquire(blocking=False):
            raise OperationalError("the last try to connect failed, and another is under way")
        try:
            while _was_dropped(connection := super().get_new_connection(conn_params)) and self.pool:
                self.pool.putconn(connection)  # which replaces it
        except OperationalError:
            _down.set()
            raise
        finally:
            if is_trial:
                _trying.release()
        _down.clear()
        return connection


def _was_dropped(connection: Connection[Any]) -> bool:
    """Unlike Django's health check, this costs no round trip."""
    try:
        for _ in ("the server's last words", "the end"):
            connection.pgconn.consume_input()
    except OperationalError:
        return True
    return False
