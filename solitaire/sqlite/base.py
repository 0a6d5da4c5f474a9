"""Django's SQLite backend, with writers that take turns, and reading on a full disk."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from django.db import OperationalError, ProgrammingError
from django.db.backends.sqlite3 import base, features

from . import files, turns

UNWRITABLE = (
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
)

_opening = threading.Lock()


class Features(features.DatabaseFeatures):
    # An INSERT that returns rows commits only when they are read, which is after its turn.
    can_return_columns_from_insert = can_return_rows_from_bulk_insert = False


class Cursor(base.SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: Any = None) -> str:
        if param_names is None:
            return _with_question_marks(query)
        return super().convert_query(query, param_names=param_names)


@lru_cache(256)  # Django would search each statement of every move again
def _with_question_marks(query: str) -> str:
    return base.FORMAT_QMARK_REGEX.sub("?", query).replace("%%", "%")


class DatabaseWrapper(base.DatabaseWrapper):
    features_class = Features
    has_turn = only_reads = False

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.execute_wrappers.append(self._in_turn)

    def connect(self) -> None:
        super().connect()
        if self.only_reads:
            self.close_at = time.monotonic()  # the next request tries for more

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        path = Path(conn_params["database"])
        files.make_private(path)
        self._turns = turns.at(path)
        # Our connections share one index of the log, so a trial holds only while it is open.
        with _opening, _trial_of(path) as opens_as_usual:
            self.only_reads = not opens_as_usual
            if opens_as_usual:
                return super().get_new_connection(conn_params)
        with _opening:
            return self._open_to_read(path, conn_params)

    def _open_to_read(self, path: Path, conn_params: dict[str, Any]) -> Any:
        # Even a reader normally makes files beside the database. These two ways do not.
        log = path.with_name(f"{path.name}-wal")
        way = "readonly_shm" if log.exists() and log.stat().st_size else "immutable"
        self.init_commands: list[str] = []
        uri = f"{path.as_uri()}?mode=ro&{way}=1"
        return super().get_new_connection(conn_params | {"database": uri})

    def create_cursor(self, name: str | None = None) -> Cursor:
        cursor: Cursor = self.connection.cursor(factory=Cursor)
        return cursor

    def commit(self) -> None:
        try:
            super().commit()
        finally:
            self._end_turn()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self._end_turn()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._end_turn()

    def _in_turn(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if not (self.has_turn or self.only_reads or sql.lstrip().startswith("SELECT")):
            self._turns.take(self, self.settings_dict["OPTIONS"]["timeout"])
            self.has_turn = True
        try:
            return execute(sql, *rest)
        except OperationalError as error:
            code = getattr(error.__cause__, "sqlite_errorcode", 0)
            # A fault of ours, such as a missing column, must not pass for an outage.
            if code == sqlite3.SQLITE_ERROR:
                raise ProgrammingError(*error.args) from error
            if code & 0xFF == sqlite3.SQLITE_READONLY:  # it may share a reader's index of the log
                self.close_at = time.monotonic()
            raise
        finally:
            self._end_turn()

    def _end_turn(self) -> None:
        if self.has_turn and not (self.connection and self.connection.in_transaction):
            self.has_turn = False
            self._turns.leave()


@contextmanager
def _trial_of(path: Path) -> Iterator[bool]:
    """On a connection of our own, since one of Django's that fails is left open, and in the way."""
    with ExitStack() as held:
        opens = True
        try:
            if path.exists():
                trial = held.enter_context(closing(sqlite3.connect(path)))
                trial.execute("SELECT 1 FROM sqlite_master LIMIT 1")
        except sqlite3.OperationalError as error:
            opens = error.sqlite_errorcode & 0xFF not in UNWRITABLE
        yield opens
