"""`solitaire serve` in a process of its own."""

import os
import re
import select
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import threading
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from uuid import uuid4

import psutil
import psycopg

from .players import Player, over_http
from .services import PASSWORD, new_database, until

ROOT = Path(__file__).parent.parent.parent
MANAGE = (sys.executable, str(ROOT / "manage.py"))
# Root would write to anything.
OBEYING_MODES = ["/usr/bin/setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
_COLLECTED = tempfile.TemporaryDirectory(prefix="solitaire-collected-")
MOVED_CLOCK = "tests.support.moved_clock_settings"  # it serves the usual files
_copying = threading.Lock()


def environment(folder, **settings):
    """Nothing of the developer's own site gets through."""
    own = ("DJANGO_SETTINGS_MODULE", "DATABASE_URL", "REDIS_URL", "SOLITAIRE_")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(own)}
    usual = {"SOLITAIRE_SOLVER_WORKERS": "1", "SOLITAIRE_RATE_LIMITS": "off"}
    return inherited | usual | {"SOLITAIRE_DATA_DIR": str(folder / "data")} | settings


def manage(folder, *arguments, **settings):
    return subprocess.run(
        [*MANAGE, *map(str, arguments)],
        env=environment(folder, **settings),
        capture_output=True,
        text=True,
        timeout=120,
    )


def fail(folder, *arguments, **settings):
    """What a command says as it refuses."""
    run = manage(folder, *arguments, **settings)
    assert run.returncode == 1
    assert "Traceback" not in run.stderr
    return run.stderr


@contextmanager
def working(folder, **settings):
    """`solitaire work`, once it has said that it is."""
    folder.mkdir()
    with (folder / "work.log").open("w+") as log:
        streams = {"stdout": subprocess.PIPE, "stderr": log, "text": True}
        with psutil.Popen([*MANAGE, "work"], env=environment(folder, **settings), **streams) as run:
            try:
                assert run.stdout.readline().startswith("Working on")
                yield run
            finally:
                with suppress(psutil.NoSuchProcess):
                    run.kill()
    assert "Traceback" not in (folder / "work.log").read_text()


def migrated_database(url):
    """A copy, since migrating takes longer than most tests."""
    made = new_database(url, like=_template_at(url))
    with psycopg.connect(made) as connection:
        connection.execute("UPDATE games_database SET uuid = %s", [uuid4()])
    return made


@cache
def _template_at(url):
    made = new_database(url)
    manage(Path(_COLLECTED.name), "migrate", DATABASE_URL=made).check_returncode()
    return made


class Server:
    def __init__(self, folder, command=MANAGE, workers=1, **settings):
        if "TEST_DATABASE_URL" in os.environ and "DATABASE_URL" not in settings:
            settings["DATABASE_URL"] = migrated_database(os.environ["TEST_DATABASE_URL"])
            settings["REDIS_URL"] = os.environ["TEST_REDIS_URL"]
        folder.mkdir(exist_ok=True)
        self.folder = folder
        self.command = [*command, "serve", "--workers", str(workers)]
        self.workers = workers
        self.settings = settings
        self.port = 0

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.kill()
        assert "Traceback" not in self.log, self.log
        assert PASSWORD not in self.log

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        return (self.folder / "server.log").read_text()

    def children(self):
        return psutil.Process(self.process.pid).children()

    def memory(self):
        return psutil.Process(self.process.pid).memory_info().rss

    def wait_for_solver(self):
        """Until then, hints are the plain ones."""
        asker = Player(over_http(self))
        asker.start(deal=1)
        asker.do("coach")
        asker.send("DELETE", "me/").expect(204)

    @property
    def _is_usual(self):
        module = self.settings.get("DJANGO_SETTINGS_MODULE", MOVED_CLOCK)
        return self.command[1:2] == [MANAGE[1]] and module == MOVED_CLOCK

    def prepare(self):
        """Collecting files and migrating are most of a first start, so later servers get a copy."""
        if self._is_usual:
            _copy_files(Path(_COLLECTED.name), self.folder / "data")
        if self._is_usual and "DATABASE_URL" not in self.settings:
            _copy_database(self.folder / "data")

    def start(self):
        self.prepare()
        with (self.folder / "server.log").open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "--port", str(self.port)],
                cwd=self.folder,
                env=environment(self.folder, **self.settings),
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        spoke = select.select([self.process.stdout], [], [], 60)[0]
        ready = spoke and re.search(r"127\.0\.0\.1:(\d+)/ \(", self.process.stdout.readline())
        if not ready:
            self.kill()
        assert ready, self.log
        self.port = int(ready[1])
        if self._is_usual:
            _copy_files(self.folder / "data", Path(_COLLECTED.name))

    def kill(self):
        """Workers are left to notice by themselves."""
        orphans = self.children() if self.process.poll() is None else []
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
        if self.workers > 1:
            until(lambda: not any(map(_is_alive, orphans)))


def _copy_files(source, target):
    with _copying:
        for name in ("static", "locale"):
            if (source / name).exists() and not (target / name).exists():
                shutil.copytree(source / name, target / name)


def _copy_database(target):
    source, name = Path(_COLLECTED.name), "solitaire.sqlite3"
    with _copying:
        if not (source / "data" / name).exists():
            manage(source, "migrate").check_returncode()
        if not (target / name).exists():
            target.mkdir(exist_ok=True)
            shutil.copy(source / "data" / name, target)
            with closing(sqlite3.connect(target / name)) as copy, copy:
                copy.execute("UPDATE games_database SET uuid = ?", [uuid4().hex])


def _is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
