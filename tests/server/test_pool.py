import os
import re
import signal
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest

from games.engine import hint as plain
from games.engine.moves import DRAW, RECYCLE
from games.jobs.pool import MAX_WAITING, Pool, SolverUnavailableError, in_background
from games.solver import cache
from tests.support.players import Player, over_http
from tests.support.server import Server
from tests.support.services import until
from tests.support.tables import WIN_1, position_of

POSITION = position_of(WIN_1, 0)


@pytest.fixture
def pool():
    started = Pool(1)
    assert started.run("solve", POSITION, 1000).verdict == "winnable"
    yield started
    started.close()


def solver_of(server):
    return until(server.children)[0].pid


@contextmanager
def frozen(pid):
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


def test_a_worker_is_modest_and_is_replaced_when_it_dies(pool):
    first = pool.workers[0]
    assert os.getpriority(os.PRIO_PROCESS, first.process.pid) > os.getpriority(os.PRIO_PROCESS, 0)
    first.process.kill()
    until(lambda: pool.workers[0] is not first)
    assert pool.run("solve", POSITION, 1000).verdict == "winnable"


def test_a_job_that_kills_its_worker_fails_alone(pool):
    with pytest.raises(SolverUnavailableError):
        pool.run("solve", "not a position", 1000)
    assert pool.run("solve", POSITION, 1000).verdict == "winnable"


def test_a_full_queue_refuses():
    pool = Pool(1, max_waiting=2)
    pool.run("prepare")
    with ThreadPoolExecutor(3) as threads:
        with frozen(pool.workers[0].process.pid):
            asked = [threads.submit(pool.run, "prove", POSITION, 1000 + n) for n in range(3)]
            assert isinstance(next(as_completed(asked)).exception(), SolverUnavailableError)
        assert sum(not each.exception() for each in asked) == 2
    pool.close()


def test_equal_jobs_are_done_once(pool):
    with ThreadPoolExecutor(40) as threads:
        with frozen(pool.workers[0].process.pid):
            asked = [threads.submit(pool.run, "solve", POSITION, 1000) for _ in range(40)]
            until(lambda: pool._places._value == MAX_WAITING - 40)
        assert len({id(each.result()) for each in asked}) == 1


def test_a_class_that_asks_at_once_is_served_and_holds_up_no_move(tmp_path):
    def ask(number):
        pupil = pupils[number]
        if number % 4 == 3:
            return pupil.send("POST", "games/", {"level": "medium", "draw": 3}).status - 1
        return pupil.attempt("coach").status

    token = "a-token-for-the-scraper"
    with Server(tmp_path, SOLITAIRE_RATE_LIMITS="on", SOLITAIRE_METRICS_TOKEN=token) as server:
        scrape = partial(
            over_http(server), "GET", "/metrics", None, {"Authorization": f"Bearer {token}"}
        )
        pupils, other = [Player(over_http(server)) for _ in range(40)], Player(over_http(server))
        for number, pupil in enumerate(pupils):
            pupil.load(WIN_1, number)
        with ThreadPoolExecutor(40) as threads:
            with frozen(solver_of(server)):
                asked = threads.map(ask, range(40))
                until(lambda: re.search(r"solitaire_solver_queue 3\d", scrape().body))
                assert other.start("draw")["moves"] == 1
            assert list(asked) == [200] * 40


def test_a_hint_is_the_plain_one_at_once_while_one_worker_compiles(tmp_path):
    with Server(tmp_path, NUMBA_CACHE_DIR=str(tmp_path), SOLITAIRE_SOLVER_WORKERS="2") as server:
        solvers = until(lambda: len(server.children()) == 2 and server.children())
        try:
            # The second waits for the first one's lock.
            until(
                lambda: any(f"-> FLOCK  ADVISORY  WRITE {each.pid} " in locks() for each in solvers)
            )
            player = Player(over_http(server))
            player.load(WIN_1, 0)
            assert player.do("hint")["move"] == str(plain.hint(POSITION).move)
            assert not list(tmp_path.glob("*/filled-*"))
        finally:
            for each in solvers:
                each.kill()


def test_an_urgent_job_does_not_queue_while_the_solver_compiles(pool):
    pool._is_compiling = True
    with pytest.raises(SolverUnavailableError):
        pool.run("hint", POSITION, urgent=True)


def locks():
    return Path("/proc/locks").read_text()


def test_workers_end_with_their_server(solver_server):
    status = Path(f"/proc/{solver_of(solver_server)}/stat")
    solver_server.process.kill()
    assert until(lambda: not status.exists() or ") Z" in status.read_text())


def test_a_hint_does_not_wait_long_for_a_busy_worker(pool, monkeypatch):
    monkeypatch.setattr("games.jobs.pool.URGENT_WAIT_SECONDS", 0.05)
    with frozen(pool.workers[0].process.pid), pytest.raises(SolverUnavailableError):
        pool.run("hint", POSITION, urgent=True)
    assert pool.run("solve", POSITION, 1000).verdict == "winnable"


def test_a_hint_is_answered_in_the_middle_of_the_longest_analysis(pool):
    laps = [*[DRAW] * 24, RECYCLE] * 400
    with ThreadPoolExecutor(1) as thread:
        with frozen(pool.workers[0].process.pid):
            analysis = thread.submit(in_background(True)(pool.run), "analyze", POSITION, laps)
            until(lambda: pool._places._value < MAX_WAITING and not pool.waiting)
        assert pool.run("hint", POSITION, urgent=True).move
        assert not analysis.done()
        assert len(analysis.result().chances) == 10_001


def test_deals_that_a_stopped_server_left_unjudged_are_judged_and_analyzed_after_the_restart(
    solver_server,
):
    player = Player(over_http(solver_server))
    with frozen(solver_of(solver_server)):
        player.load(WIN_1, 1)
        player.start()
        assert player.results(1)["winnable_played"] == 0
        solver_server.process.kill()
    solver_server.kill()
    solver_server.start()
    assert until(lambda: player.results(1)["winnable_played"]) == 1
    assert until(lambda: player.results(1)["average_accuracy"] is not None)


def test_those_who_share_a_search_wait_no_longer_than_the_limit(pool, monkeypatch):
    begun, done = threading.Event(), threading.Event()
    with ThreadPoolExecutor(1) as thread:
        thread.submit(pool.together, "rare", lambda: (begun.set(), done.wait()))
        begun.wait()
        monkeypatch.setattr("games.jobs.pool.LONGEST_WAIT_SECONDS", 0.01)
        with pytest.raises(SolverUnavailableError):
            pool.together("rare", done.set)
        done.set()


def test_what_was_compiled_for_another_processor_does_not_count(solver, monkeypatch):
    assert cache.is_filled()
    monkeypatch.setenv("NUMBA_CPU_NAME", "generic")
    assert not cache.is_filled()
    assert any(line.startswith(("flags", "Features")) for line in cache._processor())
