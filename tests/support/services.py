"""A throwaway PostgreSQL and Redis on loopback.

`python -m tests.support.services COMMAND` runs a command's tests on such a pair.
"""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psycopg
import redis

PASSWORD = "a-password-for-no-log"


def until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def program(name):
    """Debian keeps some of them off the PATH."""
    folders = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), "/usr/sbin"]
    return shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, folders)]))


def new_database(url, like=None):
    """An empty one, or a copy of the one at `like`."""
    name, template = f"site_{secrets.token_hex(6)}", (like or "/template1").rpartition("/")[2]
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return f"{url.rpartition('/')[0]}/{name}"


class Service:
    user = None
    stop_signal = signal.SIGKILL

    def __enter__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="solitaire-service-"))
        self.prepare()
        self.start()
        return self

    def __exit__(self, *exception):
        self.crash()
        shutil.rmtree(self.folder)

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def prepare(self):
        pass

    def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, user=self.user, stdout=log, stderr=log
            )
        until(self._answers, 30)

    def crash(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()

    def _answers(self):
        with suppress(psycopg.OperationalError, redis.ConnectionError):
            self.connect().close()
            return True
        return False


class Postgres(Service):
    user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
    stop_signal = signal.SIGQUIT  # no checkpoint, so the next start must recover

    @property
    def url(self):
        return f"postgresql://solitaire:{PASSWORD}@127.0.0.1:{self.port}/postgres"

    def prepare(self):
        (self.folder / "password").write_text(PASSWORD)
        if self.user:
            shutil.chown(self.folder, self.user)
        flags = "-D data -U solitaire -A scram-sha-256 --pwfile password -E UTF8 --no-locale -N"
        command = [program("initdb"), *flags.split()]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, capture_output=True)

    def command(self):
        return [
            program("postgres"),
            "-D",
            "data",
            "-h",
            "127.0.0.1",
            "-p",
            str(self.port),
            "-k",
            "",
        ]

    def connect(self):
        return psycopg.connect(self.url)


class PgBouncer(Service):
    """In transaction mode, with few connections, so that they change hands all the time."""

    user = Postgres.user

    def __init__(self, postgres):
        self.postgres = postgres

    def before(self, url):
        return url.replace(f":{self.postgres.port}/", f":{self.port}/")

    def prepare(self):
        (self.folder / "users").write_text(f'"solitaire" "{PASSWORD}"')
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = scram-sha-256\nauth_file = users\npool_mode = transaction\n"
            "default_pool_size = 4\nserver_round_robin = 1\nserver_idle_timeout = 5\n"
        )
        if self.user:
            shutil.chown(self.folder, self.user)

    def command(self):
        return [program("pgbouncer"), "pgbouncer.ini"]

    def connect(self):
        return psycopg.connect(self.before(self.postgres.url))


class Redis(Service):
    @property
    def url(self):
        return f"redis://:{PASSWORD}@127.0.0.1:{self.port}/0"

    def command(self):
        flags = ["--bind", "127.0.0.1", "--port", str(self.port), "--requirepass", PASSWORD]
        return [program("redis-server"), *flags, "--save", ""]

    def connect(self):
        client = redis.from_url(self.url)
        client.ping()
        return client


if __name__ == "__main__":
    with Postgres() as database, Redis() as relay:
        urls = {"TEST_DATABASE_URL": database.url, "TEST_REDIS_URL": relay.url}
        status = subprocess.run(sys.argv[1:], env=os.environ | urls).returncode
    sys.exit(status)
