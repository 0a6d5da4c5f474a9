import os
from pathlib import Path

import pytest
from hypothesis import settings

from games.jobs import pool
from solitaire import preparation
from tests.support.server import Server, migrated_database
from tests.support.services import PgBouncer, Postgres, Redis, program

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


def pytest_itemcollected(item):
    """A browser or several servers take seconds for each test, however little it does."""
    room = item.path.relative_to(Path(__file__).parent).parts[0]
    if room in ("browser", "hosting") and not item.get_closest_marker("quick"):
        item.add_marker("long")


@pytest.fixture(scope="session")
def static_files():
    preparation.prepare_files()


@pytest.fixture(scope="session")
def solver():
    """This process's own, once it is past giving plain hints."""
    pool.shared().run("prepare")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One Daphne for all the tests that leave it running."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        running.wait_for_solver()
        yield running


@pytest.fixture
def own_server(tmp_path):
    """With no solver, which would spend several seconds on stocking deals."""
    with Server(tmp_path, SOLITAIRE_SOLVER_WORKERS="0") as running:
        yield running


@pytest.fixture
def solver_server(tmp_path):
    with Server(tmp_path) as running:
        yield running


@pytest.fixture(scope="session")
def needs():
    def check(*names):
        if missing := [name for name in names if not program(name)]:
            (pytest.fail if "CI" in os.environ else pytest.skip)(f"Not installed: {missing}")

    return check


@pytest.fixture(scope="session")
def postgres(needs):
    needs("initdb", "postgres")
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def pgbouncer(needs, postgres):
    needs("pgbouncer")
    with PgBouncer(postgres) as running:
        yield running


@pytest.fixture(scope="session")
def redis(needs):
    needs("redis-server")
    with Redis() as running:
        yield running


@pytest.fixture
def site(postgres, redis):
    """The settings that all hosts of a new site share."""
    urls = {"DATABASE_URL": migrated_database(postgres.url), "REDIS_URL": redis.url}
    return urls | {"SOLITAIRE_SOLVER_WORKERS": "0"}
