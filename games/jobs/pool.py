"""A bounded queue in front of the solver's processes."""

import logging
import queue
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, partial
from itertools import count
from typing import Any, NamedTuple, TypeVar

from django.conf import settings
from django.db import connection

from games.solver.cache import is_filled
from games.solver.slices import Unfinished

from .process import Worker, WorkerDiedError
from .single_flight import SingleFlight

logger = logging.getLogger(__name__)

# Each waiting request holds one of the server's threads.
MAX_WAITING = 128
LONGEST_WAIT_SECONDS = 120
URGENT_WAIT_SECONDS = 5

Answer = TypeVar("Answer")

_deadline: ContextVar[float | None] = ContextVar("deadline", default=None)


class SolverUnavailableError(Exception):
    pass


class JobFailedError(SolverUnavailableError):
    """The solver's process ended while it had this job."""


@contextmanager
def one_wait() -> Iterator[None]:
    """All the jobs that are asked for within share one limit on waiting."""
    token = _deadline.set(_deadline.get() or time.monotonic() + LONGEST_WAIT_SECONDS)
    try:
        yield
    finally:
        _deadline.reset(token)


def _seconds_left() -> float:
    deadline = _deadline.get()
    return LONGEST_WAIT_SECONDS if deadline is None else deadline - time.monotonic()


class Job(NamedTuple):
    can_wait: int  # the queue's order: 0 is urgent and 2 for idle time, then by arrival
    ticket: int
    name: str
    arguments: tuple[Any, ...]
    answer: Future[Any]


class Pool:
    def __init__(self, size: int, max_waiting: int = MAX_WAITING) -> None:
        self.workers: list[Worker | None] = [None] * size
        self._jobs: queue.PriorityQueue[Job] = queue.PriorityQueue()
        self._tickets = count()
        self._is_compiling = not is_filled()
        self._flights = SingleFlight()
        self._places = threading.BoundedSemaphore(max_waiting)
        self._closed = False
        for slot in range(size):
            threading.Thread(target=self._tend, args=(slot,), name="solver", daemon=True).start()

    def run(self, name: str, *arguments: Any, urgent: bool = False, idle: bool = False) -> Any:
        """Wait for a job's answer. Never call this inside a transaction."""
        if urgent and self._is_compiling:
            raise SolverUnavailableError
        can_wait = (not urgent) + idle
        job = Job(can_wait, next(self._tickets), name, arguments, Future())
        return self.together((can_wait, name, repr(arguments)), partial(self._wait_for, job))

    def together(self, key: Hashable, work: Callable[[], Answer]) -> Answer:
        """Callers who want the same at the same time share one answer."""
        if connection.settings_dict["OPTIONS"].get("pool") and not connection.in_atomic_block:
            connection.close()  # back to the database's pool, where moves need it
        is_hopeless = self._closed or not self.workers or _seconds_left() <= 0
        if is_hopeless or not self._places.acquire(blocking=False):
            raise SolverUnavailableError
        try:
            with one_wait():
                return self._flights.once(key, work, _seconds_left())
        except TimeoutError:
            raise SolverUnavailableError from None
        finally:
            self._places.release()

    def _wait_for(self, job: Job) -> Any:
        self._jobs.put(job)
        try:
            return job.answer.result(_seconds_left() if job.can_wait else URGENT_WAIT_SECONDS)
        except TimeoutError:
            job.answer.cancel()
            raise SolverUnavailableError from None

    @property
    def waiting(self) -> int:
        return self._jobs.qsize()

    def close(self) -> None:
        self._closed = True
        for worker in filter(None, self.workers):
            worker.process.kill()
        self._refuse_for(0)

    def _tend(self, slot: int) -> None:
        failures = 0
        while not self._closed:
            try:
                worker = self.workers[slot] = Worker()
                worker.run("prepare", ())
                failures, self._is_compiling = 0, False
                self._feed(worker)
            except (WorkerDiedError, OSError):
                if not self._closed:
                    logger.warning("A solver process ended. Starting another.")
                failures += 1
                if failures > 1:  # it cannot even start, so nobody should wait for it
                    self._refuse_for(min(2**failures, 60))

    def _feed(self, worker: Worker) -> None:
        while worker.alive:
            if job := self._next_job():
                self._carry_out(worker, job)
        worker.stop()
        raise WorkerDiedError

    def _carry_out(self, worker: Worker, job: Job) -> None:
        """A long job comes in slices, and gives way between them to more pressing ones."""
        try:
            answer = worker.run(job.name, job.arguments)
            while isinstance(answer, Unfinished):
                while worker.alive and (other := self._job_before(job)):
                    self._carry_out(worker, other)
                answer = worker.run("resume", ())
            job.answer.set_result(answer)
        except WorkerDiedError:
            job.answer.set_exception(SolverUnavailableError() if self._closed else JobFailedError())

    def _job_before(self, running: Job) -> Job | None:
        with suppress(queue.Empty):
            while (job := self._jobs.get_nowait()).can_wait < running.can_wait:
                if job.answer.set_running_or_notify_cancel():
                    return job
            self._jobs.put(job)
        return None

    def _refuse_for(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while time.monotonic() < until or not self._jobs.empty():
            if job := self._next_job():
                job.answer.set_exception(SolverUnavailableError())

    def _next_job(self) -> Job | None:
        try:
            job = self._jobs.get(timeout=0.5)
        except queue.Empty:
            return None
        return job if job.answer.set_running_or_notify_cancel() else None


_starting = threading.Lock()


@cache
def _shared() -> Pool:
    return Pool(settings.SOLVER_WORKERS)


def shared() -> Pool:
    """This server's pool, started on first use."""
    with _starting:
        return _shared()
