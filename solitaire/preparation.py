"""Making sure of the database, Redis and static files before a command relies on them."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg
import redis
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.core.management.base import OutputWrapper
from django.core.management.commands.migrate import Command as DjangosMigrate
from django.db import Error, connection

from frontend.assets import storage
from frontend.translation import catalog
from games import redis_link

from . import backups, upgrades
from .sqlite import files

MIGRATION_LOCK = 0x534F4C  # any number that all hosts agree on


@contextmanager
def using_the_database() -> Iterator[None]:
    """Turns a failure into a message that names the setting."""
    try:
        if connection.vendor == "postgresql":
            # The pool would only say that it timed out.
            psycopg.connect(**connection.get_connection_params()).close()
        yield
    except (Error, psycopg.Error) as error:
        name = (
            "in DATABASE_URL"
            if connection.vendor == "postgresql"
            else connection.settings_dict["NAME"]
        )
        raise CommandError(f"Cannot use the database {name}: {error}") from error
    finally:
        connection.close()


@contextmanager
def using_the_site() -> Iterator[None]:
    """For a command that needs the database to be of this very release."""
    with using_the_database():
        if upgrades.is_behind():
            raise CommandError(
                "The database is new, or of an earlier release. Check DATABASE_URL and "
                "SOLITAIRE_DATA_DIR, or start the server once."
            )
        yield


def migrate(log: OutputWrapper) -> None:
    if upgrades.is_behind():
        with migrating(log, only_if_behind=True):
            call_command(DjangosMigrate(), verbosity=0, interactive=False)


@contextmanager
def migrating(log: OutputWrapper, *, only_if_behind: bool) -> Iterator[None]:
    """One process at a time, and only once a copy has been kept."""
    with _migrating_alone():
        if upgrades.is_behind() or not only_if_behind:
            _keep_copy(log)
        yield


def migrate_back(targets: dict[str, str], log: OutputWrapper) -> None:
    with migrating(log, only_if_behind=False):
        if targets.get("auth") == "zero" and "auth_user" in connection.introspection.table_names():
            with connection.cursor() as cursor:  # a long name would not fit on the way back
                cursor.execute("DELETE FROM auth_user")
        for app, name in targets.items():
            call_command(DjangosMigrate(), app, name, verbosity=0, interactive=False)


def _keep_copy(log: OutputWrapper) -> None:
    if path := upgrades.copy_to_keep():
        try:
            backups.back_up(path)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(
                f"Cannot keep a copy of the database in {path}, so it was not migrated: {error}"
            ) from error
        days = upgrades.COPIES_LAST_DAYS
        log.write(f"Migrating. The database as it was is kept for {days} days in {path}", str)


@contextmanager
def _migrating_alone() -> Iterator[None]:
    """Servers that start together take turns."""
    if connection.vendor == "postgresql":
        # The lock is a transaction's, since behind a pooler a session outlives us.
        with psycopg.connect(**connection.get_connection_params()) as turn:
            turn.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
            yield
        return
    connection.ensure_connection()  # which makes a new database's file
    try:
        file = files.made_beside(Path(connection.settings_dict["NAME"]), "migrating").open()
    except OSError as error:
        raise CommandError(f"Cannot write {error.filename}: {error.strerror}.") from error
    with file:
        locks.lock(file, locks.LOCK_EX)
        yield


def prepare_files() -> None:
    """Writes nothing if the files are in place, so that a full disk does not stop a restart."""
    try:
        if not settings.DEVELOPMENT:
            storage.collect()
        catalog.compile_all()
    except OSError as error:
        cause = f"cannot write to {settings.DATA_DIR}: {error.strerror}"
        raise CommandError(f"SOLITAIRE_DATA_DIR: {cause}.") from error
    except ImproperlyConfigured as error:
        raise CommandError(error) from error


def check_redis() -> str | None:
    """A warning if Redis is down, which play survives. A wrong password stops the start."""
    try:
        with redis_link.client(settings.REDIS_URL, seconds=2) as client:
            client.ping()
    except (redis.AuthenticationError, redis.ResponseError, TypeError) as error:
        raise CommandError(f"Cannot use REDIS_URL: {error}") from error
    except redis.RedisError as error:
        return f"Cannot reach REDIS_URL, so pushes stay within each worker for now: {error}"
    return None
