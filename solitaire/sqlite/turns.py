"""Writers of one SQLite file take turns, in all threads and processes.

SQLite's own waiting is by naps, so a busy writer starves the rest. Turns also keep two connections
from writing and checkpointing at once, which can corrupt a file on most releases before 3.51.3.
"""

import os
import threading
import time
from collections import deque
from functools import cached_property
from pathlib import Path

from django.core.files import locks
from django.db import OperationalError

from . import files

POLL_SECONDS = 0.0005


class Turns:
    """Within a process, the turn goes to whoever has waited longest."""

    def __init__(self, database: Path) -> None:
        self._database = database
        self._line: deque[object] = deque()
        self._changed = threading.Condition()

    def take(self, who: object, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        with self._changed:
            self._line.append(who)
            if not self._changed.wait_for(lambda: self._line[0] is who, seconds):
                self._line.remove(who)
                raise OperationalError("database is locked")
        try:
            self._take_among_processes(deadline)
        except BaseException:
            self._leave_line()
            raise

    def leave(self) -> None:
        locks.unlock(self._turn)
        self._leave_line()

    def _leave_line(self) -> None:
        with self._changed:
            self._line.popleft()
            self._changed.notify_all()

    def _take_among_processes(self, deadline: float) -> None:
        """A process holds the second lock while it waits, so that a busy one cannot cut in."""
        _lock(self._next, deadline)
        try:
            _lock(self._turn, deadline)
        finally:
            locks.unlock(self._next)

    @cached_property
    def _turn(self) -> int:
        return self._open("turn")

    @cached_property
    def _next(self) -> int:
        return self._open("next")

    def _open(self, name: str) -> int:
        try:
            return os.open(files.made_beside(self._database, name), os.O_RDONLY)
        except OSError as error:
            raise OperationalError(f"cannot open {error.filename}: {error.strerror}") from error


def _lock(descriptor: int, deadline: float) -> None:
    """By polling, since a blocking lock would wait for ever on a frozen process."""
    while not locks.lock(descriptor, locks.LOCK_EX | locks.LOCK_NB):
        if time.monotonic() > deadline:
            raise OperationalError("database is locked")
        time.sleep(POLL_SECONDS)


_of_each_file: dict[Path, Turns] = {}


def at(database: Path) -> Turns:
    return _of_each_file.setdefault(database, Turns(database))
