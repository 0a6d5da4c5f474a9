"""`solitaire work` beside a server that leaves the background to it."""

import signal
from contextlib import ExitStack

import psycopg
import pytest

from tests.support.players import Player, over_http
from tests.support.server import Server, fail, manage, working
from tests.support.services import until
from tests.support.tables import WIN_1, WIN_3

NOTE_EVERY_TRY = """
CREATE TABLE taken (job bigint, try int);
CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS
  'BEGIN INSERT INTO taken VALUES (NEW.id, NEW.tries); RETURN NEW; END';
CREATE TRIGGER note AFTER UPDATE ON games_job FOR EACH ROW
  WHEN (NEW.tries > OLD.tries) EXECUTE FUNCTION note();
"""


@pytest.fixture
def player(site, tmp_path):
    with Server(tmp_path, SOLITAIRE_WORK="off", **site) as server:
        yield Player(over_http(server))


@pytest.fixture
def ask(site):
    with psycopg.connect(site["DATABASE_URL"], autocommit=True) as database:
        database.execute(NOTE_EVERY_TRY)
        yield lambda statement: database.execute(statement).fetchall()


def stalled_with_a_job(worker, player, ask):
    """Its solver is stopped, so that it keeps the job that it takes."""
    solver = until(worker.children)[0]
    solver.suspend()
    player.load(WIN_1, 1)
    player.start()
    return solver, until(lambda: ask("SELECT job FROM taken"))[0][0]


def test_a_killed_workers_job_is_done_again_by_exactly_one_other(player, ask, site, tmp_path):
    settings = site | {"SOLITAIRE_SOLVER_WORKERS": "1", "SOLITAIRE_WORK": "off"}
    with ExitStack() as stack:
        doomed = stack.enter_context(working(tmp_path / "doomed", **settings))
        solver, job = stalled_with_a_job(doomed, player, ask)
        for each in (doomed, solver):
            each.kill()
        for row in [WIN_3, WIN_1] * 4:
            player.load(row, 2)
        player.start()
        for name in "ab":
            stack.enter_context(working(tmp_path / name, **settings))
        until(lambda: not ask("SELECT 1 FROM games_job"))
    tries = dict(ask("SELECT job, array_agg(try ORDER BY try) FROM taken GROUP BY job"))
    assert (tries.pop(job), list(tries.values())) == ([1, 2], [[1]] * 17)
    games = player.get("games/")["results"]
    assert [bool(each["level"]) and each["accuracy"] is not None for each in games] == [True] * 9
    assert player.get("stats/mistakes/")["games"] == 9


def test_a_worker_that_is_stopped_gives_its_job_back(player, ask, site, tmp_path):
    with working(tmp_path / "worker", **site | {"SOLITAIRE_SOLVER_WORKERS": "1"}) as worker:
        stalled_with_a_job(worker, player, ask)
        worker.send_signal(signal.SIGTERM)
        assert worker.wait(60) == 0
    assert ask("SELECT tries, leased_until FROM games_job") == [(0, None)] * 2


@pytest.mark.parametrize("kind", ["postgresql", "sqlite"])
def test_waiting_jobs_outlast_going_back_and_upgrading_again(site, tmp_path, kind):
    settings = site | ({"DATABASE_URL": ""} if kind == "sqlite" else {})
    with Server(tmp_path, **settings) as server:
        player = Player(over_http(server))
        player.load(WIN_1, 1)
        player.start()
        server.kill()
        manage(tmp_path, "downgrade", "1.3.0", **settings).check_returncode()
        server.settings["SOLITAIRE_SOLVER_WORKERS"] = "1"
        server.start()
        until(
            lambda: player.results(1)["winnable_played"] and player.get("stats/mistakes/")["games"]
        )


@pytest.mark.quick
def test_work_refuses_a_database_that_holds_no_site(tmp_path):
    assert "DATABASE_URL" in fail(tmp_path, "work")
