from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import OperationalError

from solitaire import databases
from solitaire.sqlite.base import DatabaseWrapper, Turns
from tests.support.services import until


def test_sqlites_writers_go_in_the_order_that_they_came():
    turns, went = Turns(), []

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
