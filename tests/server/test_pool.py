import os
import signal
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from pathlib import Path

import pytest

from games.analysis.pool import MOST_WAITING, Pool, SolverUnavailableError
from games.engine.moves import DRAW, RECYCLE
from tests.support.players import Player, over_http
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


def test_a_full_queue_refuses_and_holds_up_no_move(solver_server):
    asker, other = Player(over_http(solver_server)), Player(over_http(solver_server))
    asker.load(WIN_1, 0)
    with ThreadPoolExecutor(MOST_WAITING + 1) as threads:
        with frozen(solver_of(solver_server)):
            asked = [threads.submit(asker.attempt, "coach") for _ in range(MOST_WAITING + 1)]
            next(as_completed(asked)).result().expect(503, "unavailable")
            assert other.start("draw")["moves"] == 1
            assert other.do("hint")["move"]
        # Restocking winnable deals may hold one place.
        assert sum(reply.result().status == 200 for reply in asked) >= MOST_WAITING - 1


def test_workers_end_with_their_server(solver_server):
    status = Path(f"/proc/{solver_of(solver_server)}/stat")
    solver_server.process.kill()
    assert until(lambda: not status.exists() or ") Z" in status.read_text())


def test_a_hint_does_not_wait_long_for_a_busy_worker(pool, monkeypatch):
    monkeypatch.setattr("games.analysis.pool.URGENT_WAIT_SECONDS", 0.05)
    with frozen(pool.workers[0].process.pid), pytest.raises(SolverUnavailableError):
        pool.run("hint", POSITION, urgent=True)
    assert pool.run("solve", POSITION, 1000).verdict == "winnable"


def test_a_hint_is_answered_in_the_middle_of_the_longest_analysis(pool):
    laps = [*[DRAW] * 24, RECYCLE] * 400
    with ThreadPoolExecutor(1) as thread:
        with frozen(pool.workers[0].process.pid):
            analysis = thread.submit(pool.run, "analyze", POSITION, laps, idle=True)
            until(lambda: pool._places._value < MOST_WAITING and not pool.waiting)
        assert pool.run("advise", POSITION, urgent=True).move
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
