"""An upgrade can be taken back."""

import gzip
import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from solitaire import __version__, upgrades
from tests.support.players import Player, over_http
from tests.support.server import ROOT, Server, fail, manage
from tests.support.tables import WIN_1

EARLIER = ROOT / "tests/data/releases/1.3.0"
NO_SOLVER = {"SOLITAIRE_SOLVER_WORKERS": "0"}


@pytest.fixture
def database(tmp_path):
    (tmp_path / "data").mkdir()
    path = tmp_path / "data/solitaire.sqlite3"
    path.write_bytes(gzip.decompress(Path(f"{EARLIER}.sqlite3.gz").read_bytes()))
    return path


def ask(path, statement):
    with closing(sqlite3.connect(path)) as opened, opened:
        return opened.execute(statement).fetchall()


def form_of(path):
    columns = "SELECT m.name, c.name FROM sqlite_master m, pragma_table_info(m.name) c"
    indexes = "SELECT tbl_name, name FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL"
    return set(
        ask(path, f"{columns} UNION {indexes} UNION SELECT app, name FROM django_migrations")
    )


@pytest.mark.quick
def test_serve_keeps_a_copy_and_downgrade_keeps_every_game(database, tmp_path):
    earlier_form, games = form_of(database), ask(database, "SELECT * FROM games_game")
    headers = json.loads(Path(f"{EARLIER}.json").read_text())["callers"][0]["headers"]
    with Server(tmp_path, **NO_SOLVER) as server:
        copy = Path(server.log.split()[-1])
        assert (form_of(copy), ask(copy, "SELECT * FROM games_game")) == (earlier_form, games)
        assert copy.stat().st_mode & 0o077 == 0
        player = Player(over_http(server), headers)
        player.load(WIN_1)
        before = [player.get(path) for path in ("games/", "stats/", "drills/", "stats/mistakes/")]
        server.kill()

        manage(tmp_path, "downgrade", "1.3.0").check_returncode()
        assert form_of(database) == earlier_form
        server.start()
        assert [
            player.get(path) for path in ("games/", "stats/", "drills/", "stats/mistakes/")
        ] == before


def test_a_later_releases_database_is_refused_with_the_way_back(database, tmp_path):
    copy = manage(tmp_path, "migrate").stderr.split()[-1]
    ask(database, "INSERT INTO django_migrations VALUES (999, 'games', '9999_later', '2030-01-01')")
    for command in (["serve", "--port", 0], ["migrate"], ["prune"]):
        said = fail(tmp_path, *command)
        assert "upgraded by a later release" in said
        assert f"`solitaire downgrade {__version__}`" in said
        assert f"`solitaire restore {copy}`" in said
    assert "later release" in manage(tmp_path, "shell", "-c", "import solitaire.asgi").stderr


def test_nothing_is_migrated_without_its_copy(database, tmp_path):
    earlier_form = form_of(database)
    count = len(ask(database, "SELECT 1 FROM django_migrations"))
    Path(f"{database}.at-migration-{count:03}").write_text("in the way")
    assert "not an earlier backup" in fail(tmp_path, "serve", "--port", 0)
    assert form_of(database) == earlier_form


def test_a_copy_goes_after_its_time(tmp_path, monkeypatch):
    old, new = tmp_path / "old", tmp_path / "new"
    for each in (old, new):
        each.touch()
    then = old.stat().st_mtime - (upgrades.COPIES_LAST_DAYS + 1) * upgrades.DAY_SECONDS
    os.utime(old, (then, then))
    monkeypatch.setattr(upgrades, "copies", lambda: [old, new])
    upgrades.forget_old_copies()
    assert list(tmp_path.iterdir()) == [new]
