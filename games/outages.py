"""Telling a part that is down from a bug, and saying so without flooding the log."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import InterfaceError, InternalError, OperationalError, close_old_connections
from psycopg.errors import DiskFull

logger = logging.getLogger(__name__)

# Unreachable, full, locked for too long, or read-only after a failover.
DATABASE_DOWN = (OperationalError, InterfaceError, InternalError)
QUIET_SECONDS = 30
FULL_SECONDS = 60

_quiet_until: dict[str, float] = {}
_full_until = 0.0


def disk_was_full() -> bool:
    """Lately, by PostgreSQL's word, which is all that can be known of its disk."""
    return time.monotonic() < _full_until


def report(part: str, error: BaseException) -> None:
    global _full_until
    if isinstance(error.__cause__, DiskFull):
        _full_until = time.monotonic() + FULL_SECONDS
    if time.monotonic() >= _quiet_until.get(part, 0):
        _quiet_until[part] = time.monotonic() + QUIET_SECONDS
        # Later lines may quote a statement, with a session key in it.
        cause = str(error).partition("\n")[0] or type(error).__name__
        logger.warning("%s is unavailable: %s", part, cause)


@contextmanager
def surviving(work: str) -> Iterator[None]:
    """One turn of a thread that has to outlive any fault."""
    try:
        yield
    except DATABASE_DOWN as error:
        report("The database", error)
    except Exception:
        logger.exception("%s failed.", work)
    finally:
        close_old_connections()
