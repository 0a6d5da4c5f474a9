"""The database holds session keys, so its files are private, whatever their folder's mode."""

import shutil
from contextlib import suppress
from pathlib import Path

PRIVATE = 0o600


def make_private(database: Path) -> None:
    """SQLite gives the files that it makes later the mode of the first."""
    with suppress(OSError):
        database.touch(PRIVATE, exist_ok=False)
    for ending in ("", "-wal", "-shm"):
        path = database.with_name(database.name + ending)
        with suppress(OSError):  # it is not there, or the disk is read-only
            if path.stat().st_mode & 0o077:
                path.chmod(PRIVATE)


def made_beside(database: Path, name: str) -> Path:
    """An empty file to lock. It is the database's owner's, even if root's command made it."""
    path = database.with_name(f"{database.name}-{name}")
    with suppress(FileExistsError):
        path.touch(PRIVATE, exist_ok=False)
        if path.stat().st_uid != (owner := database.stat().st_uid):
            shutil.chown(path, owner)
    return path
