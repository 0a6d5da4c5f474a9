from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from django.db import OperationalError

from solitaire import databases
from solitaire.sqlite.base import DatabaseWrapper
from solitaire.sqlite.turns import Turns
from tests.support.players import Player, over_http
from tests.support.server import Server
from tests.support.services import until


@pytest.fixture
def database(tmp_path):
    (tmp_path / "file").touch()
    return tmp_path / "file"


def test_a_busy_process_lets_a_waiting_one_in(database):
    busy, other, went = Turns(database), Turns(database), []  # each opens its own locks

    def write():
        other.take("other", 60)
        went.append("other")
        other.leave()

    busy.take("busy", 60)
    with pytest.raises(OperationalError):
        other.take("impatient", 0)
    with ThreadPoolExecutor(1) as thread:
        thread.submit(write)
        waiting = f":{database.with_name('file-next').stat().st_ino} "
        until(lambda: waiting in Path("/proc/locks").read_text())
        busy.leave()
        busy.take("busy", 60)
        assert went == ["other"]


def test_a_server_writes_only_in_its_turn(tmp_path):
    with Server(tmp_path, DATABASE_URL="", SOLITAIRE_SOLVER_WORKERS="0") as server:
        player, database = Player(over_http(server)), tmp_path / "data/solitaire.sqlite3"
        player.start()
        (turns := Turns(database)).take("another process", 60)
        with ThreadPoolExecutor(1) as thread:
            move = thread.submit(player.play, "draw")
            waiting = f":{Path(f'{database}-next').stat().st_ino} "
            until(lambda: waiting in Path("/proc/locks").read_text())
            assert player.get("games/current/")["moves"] == 0
            turns.leave()
            assert move.result()["moves"] == 1


def test_sqlites_writers_go_in_the_order_that_they_came(database):
    turns, went = Turns(database), []

    def write(number):
        turns.take(number, 60)
        went.append(number)
        turns.leave()

    turns.take("first", 60)
    with pytest.raises(OperationalError):
        turns.take("impatient", 0)
    with ThreadPoolExecutor(10) as threads:
        for number in range(10):
            threads.submit(write, number)
            until(lambda number=number: number in turns._line)
        turns.leave()
    assert went == list(range(10))


def test_a_commit_reaches_the_disk_on_macos_too(tmp_path):
    database = DatabaseWrapper(databases.sqlite(tmp_path / "file"))
    with closing(database.get_new_connection(database.get_connection_params())) as opened:
        found = [
            opened.execute(f"PRAGMA {name}").fetchone() for name in ("fullfsync", "synchronous")
        ]
    assert found == [(1,), (2,)]
