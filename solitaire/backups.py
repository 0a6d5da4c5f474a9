"""Backups. One is a SQLite file whatever the site runs on, so it restores to either database."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import ProjectState

from games import paging
from games.models import Game, Player

from . import databases

FILE_ALIAS = "backup"
# SQLite's "application id", at bytes 68 to 71. It tells a backup from any other file.
MARK = b"KLON"
ROWS_AT_ONCE = 2000
PLAYED = f"{Game._meta.db_table} WHERE started_at IS NOT NULL"


def back_up(path: Path) -> int:
    """A picture of one moment, taken while people play. The file appears whole or not at all."""
    replacing = path.exists() and path.stat().st_size > 0
    if replacing and not _is_earlier_backup(path):
        raise CommandError(f"{path} exists and is not an earlier backup. Choose another name.")
    if not (applied := _applied()):
        raise CommandError(
            "This database holds no site. Check DATABASE_URL and SOLITAIRE_DATA_DIR."
        )
    if replacing and _count_in(path, PLAYED) and not _has_play():
        raise CommandError(
            f"This database has no players with games, and {path} has. It was left as it is."
        )
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
        draft = Path(folder) / "draft"
        draft.touch(mode=0o600)  # it holds session keys
        if connection.vendor == "sqlite":
            with closing(sqlite3.connect(draft)) as copy:
                connection.connection.backup(copy)
        else:
            with _opened(draft), transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                # As the database is now, even if a newer release is installed and not yet started.
                state = MigrationExecutor(connections[FILE_ALIAS]).migrate(applied)
                _copy(state, DEFAULT_DB_ALIAS, FILE_ALIAS)
        with closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA journal_mode=DELETE")
            copy.execute(f"PRAGMA application_id={int.from_bytes(MARK)}")
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    return _count_in(path, Player._meta.db_table)


def restore(path: Path) -> int:
    """Fill a migrated database that nobody has played on, all or nothing. Counts its players."""
    _require_no_play()
    with tempfile.TemporaryDirectory() as folder:
        # A copy, since a backup from an earlier release has to be migrated.
        draft = Path(folder) / "draft"
        source = sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)
        with closing(source), closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)
        with _opened(draft):
            executor = MigrationExecutor(connections[FILE_ALIAS])
            known, applied = executor.loader.graph.nodes, executor.loader.applied_migrations
            if not any(app == "games" for app, _ in applied):
                raise CommandError(f"{path} is not a backup of this site.")
            if any(migration not in known for migration in applied):
                raise CommandError(f"{path} is from a later release. Upgrade first.")
            state = executor.migrate(executor.loader.graph.leaf_nodes())
            with transaction.atomic(), connection.cursor() as cursor:
                # Again, under a lock, in case a server is running on this database.
                if connection.vendor == "postgresql":
                    cursor.execute(f"LOCK TABLE {Player._meta.db_table}")
                _require_no_play()
                _copy(state, FILE_ALIAS, DEFAULT_DB_ALIAS)
    return Player.objects.count()


def _has_play() -> bool:
    """Players do not tell: a mere visit makes one, as on a site that was started empty."""
    return Game.objects.filter(started_at__isnull=False).exists()


def _require_no_play() -> None:
    if _has_play():
        raise CommandError("The database already has players with games. Restore into a new one.")


def _count_in(path: Path, table: str) -> int:
    with closing(sqlite3.connect(path)) as file:
        return int(file.execute(f"SELECT COUNT(*) FROM {table}").fetchone()[0])


def _is_earlier_backup(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        header = file.read(72)
    # Byte 18 is 1 unless the file is in WAL mode, as it would be had a server used it since.
    return header[68:] == MARK and header[18] == 1


def _applied() -> list[tuple[str, str]]:
    """The latest migration that each app has had."""
    loader = MigrationExecutor(connections[DEFAULT_DB_ALIAS]).loader
    return list(dict(sorted(loader.applied_migrations)).items())


@contextmanager
def _opened(path: Path) -> Iterator[None]:
    settings = {DEFAULT_DB_ALIAS: {"ENGINE": databases.SQLITE, "NAME": path}}
    connections.settings[FILE_ALIAS] = connections.configure_settings(settings)[DEFAULT_DB_ALIAS]
    try:
        yield
    finally:
        connections[FILE_ALIAS].close()
        del connections[FILE_ALIAS], connections.settings[FILE_ALIAS]


def _copy(state: ProjectState, source: str, target: str) -> None:
    """Both databases check foreign keys at the commit, so the tables' order does not matter."""
    models = state.apps.get_models(include_auto_created=True)
    with transaction.atomic(target), connections[target].cursor() as cursor:
        for model in models:
            # A server that has run on the target has stocked deals, even with no player.
            cursor.execute(f"DELETE FROM {model._meta.db_table}")
            for batch in paging.pages(model._base_manager.using(source), "pk", ROWS_AT_ONCE):
                model._base_manager.using(target).bulk_create(batch)
        for statement in connections[target].ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
