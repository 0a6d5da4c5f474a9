"""Making sure of the database, Redis and static files before a command relies on them."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
import redis
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import Error, connection

from frontend import catalog, storage
from games import redis_link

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


def migrate() -> None:
    if connection.vendor != "postgresql":
        call_command("migrate", verbosity=0, interactive=False)
        return
    # Hosts that start together take turns. The lock is a transaction's, since behind a
    # pooler a session outlives us.
    with psycopg.connect(**connection.get_connection_params()) as turn:
        turn.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
        call_command("migrate", verbosity=0, interactive=False)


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
