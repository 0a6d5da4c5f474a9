"""The database's settings, from DATABASE_URL or else the data folder."""

import os
import re
from pathlib import Path
from typing import Any

import dj_database_url
import psycopg
from django.core.exceptions import ImproperlyConfigured
from psycopg.conninfo import conninfo_to_dict

from .postgresql.watched import WatchedConnection

SQLITE = "django.db.backends.sqlite3"
POSTGRESQL = "django.db.backends.postgresql"
CONNECTIONS_A_PROCESS = 8
SQLITE_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",  # so that an acknowledged move also survives a power cut
    "fullfsync=ON",  # which macOS needs for that
    "cache_size=-500",  # in KB, for each thread. The system caches the file too
    "temp_store=MEMORY",  # so that a full temporary disk stops no query
)
SEVERAL_HOSTS = re.compile(r"postgres(ql)?://([^/@]*@)?[^/@,]*,[^/@]*/")


def configured(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL", "").strip()
    if not url:
        return sqlite(folder / "solitaire.sqlite3")
    try:
        found = (
            _with_several_hosts(url)
            if SEVERAL_HOSTS.match(url)
            else dict(dj_database_url.parse(url))
        )
    except (ValueError, psycopg.Error):
        found = {}
    if found.get("NAME") not in (None, "", ":memory:"):
        if found["ENGINE"] == SQLITE:
            return sqlite(Path(str(found["NAME"])).resolve())
        if found["ENGINE"] == POSTGRESQL:
            return _postgresql(found)
    # The value is left out, since it may hold a password.
    raise ImproperlyConfigured(
        "DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:5432/NAME, with special "
        "characters percent-encoded, or like sqlite:////PATH."
    )


def _with_several_hosts(url: str) -> dict[str, Any]:
    """libpq's own form, which is no URL to Python."""
    options = conninfo_to_dict(url)
    return {"ENGINE": POSTGRESQL, "NAME": options.pop("dbname", None), "OPTIONS": options}


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "solitaire.sqlite",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction fails at once, without waiting, when it meets another writer.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "; ".join(f"PRAGMA {each}" for each in SQLITE_PRAGMAS),
        },
    }


def _postgresql(found: dict[str, Any]) -> dict[str, Any]:
    options = {
        # A host that vanishes must free our threads in seconds, not in TCP's own good time.
        "connect_timeout": 5,
        "tcp_user_timeout": 10_000,
        "keepalives_idle": 10,
        "target_session_attrs": "read-write",  # of several hosts, libpq would take a standby
        "pool": {
            "connection_class": WatchedConnection,
            "min_size": 2,
            "max_size": CONNECTIONS_A_PROCESS,
            "timeout": 3,
            # The pool's pauses between tries keep doubling until it gives up and starts afresh.
            "reconnect_timeout": 3,
        },
    }
    return found | {
        "ENGINE": "solitaire.postgresql",
        "OPTIONS": options | found.get("OPTIONS", {}),
        "DISABLE_SERVER_SIDE_CURSORS": True,  # they outlive a transaction, and PgBouncer's loan
    }
