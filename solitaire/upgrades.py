"""Keeping a way back from an upgrade, and keeping this release off a later one's database."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from games import outages

from . import __version__

# The last migration of each app in each earlier release that `downgrade` can go back to.
RELEASES = {
    "1.3.0": {
        "desk": "zero",
        "admin": "zero",
        "auth": "zero",
        "contenttypes": "zero",
        "games": "0011_drills",
    },
}
# A copy holds players who have erased themselves since.
COPIES_LAST_DAYS = 30
DAY_SECONDS = 24 * 3600


def is_behind() -> bool:
    """Refuses a later release's database, which could not trust the rows that this one wrote."""
    loader = MigrationLoader(connection)
    if unknown := sorted(loader.applied_migrations.keys() - loader.graph.nodes.keys()):
        way_back = (
            "Install that release again. To go back to this one with every game, first run "
            f"`solitaire downgrade {__version__}` with that release installed."
        )
        if kept := copies():
            way_back += (
                " Or move the database and its -wal and -shm files away, and run "
                f"`solitaire restore {kept[-1]}`, which is as it was before the upgrade."
            )
        raise CommandError(
            f"The database has been upgraded by a later release than this one, {__version__}: "
            f"it has the migration {'.'.join(unknown[-1])}. {way_back}"
        )
    return not loader.graph.nodes.keys() <= loader.applied_migrations.keys()


def refuse_later_database_if_up() -> None:
    """On a thread, since some ASGI servers import the application inside their event loop."""

    def check() -> None:
        with suppress(*outages.DATABASE_DOWN):
            is_behind()
        connection.close()
        if hasattr(connection, "close_pool"):  # the server may fork
            connection.close_pool()

    with ThreadPoolExecutor(1) as thread:
        thread.submit(check).result()


def copy_to_keep() -> Path | None:
    """Named for its state, so that an upgrade which fails halfway never replaces the good copy."""
    applied = MigrationRecorder(connection).applied_migrations()
    if connection.vendor != "sqlite" or not any(app == "games" for app, _ in applied):
        return None
    database = Path(connection.settings_dict["NAME"])
    return database.with_name(f"{database.name}.at-migration-{len(applied):03}")


def copies() -> list[Path]:
    """Oldest first."""
    if connection.vendor != "sqlite":
        return []
    database = Path(connection.settings_dict["NAME"])
    found = database.parent.glob(f"{database.name}.at-migration-[0-9][0-9][0-9]")
    return sorted(found, key=lambda path: path.stat().st_mtime)


def forget_old_copies() -> None:
    for path in copies():
        if time.time() > path.stat().st_mtime + COPIES_LAST_DAYS * DAY_SECONDS:
            path.unlink()
