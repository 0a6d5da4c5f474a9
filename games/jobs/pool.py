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
_is_idle: ContextVar[bool] = ContextVar("is_idle", default=False)


class SolverUnavailableError(Exception):
    pass


class QuestionFailedError(SolverUnavailableError):
    """The solver had this question, and its process ended or it took too long."""


@contextmanager
def one_wait() -> Iterator[None]:
    """All the questions that are asked for within share one limit on waiting."""
    token = _deadline.set(_deadline.get() or time.monotonic() + LONGEST_WAIT_SECONDS)
    try:
        yield
    finally:
        _deadline.reset(token)


@contextmanager
def in_background(is_idle: bool) -> Iterator[None]:
    """If so, what is asked for within gives way to all that a player is waiting for."""
    token = _is_idle.set(is_idle)
    try:
        yield
    finally:
        _is_idle.reset(token)


def _seconds_left() -> float:
    deadline = _deadline.get()
    return LONGEST_WAIT_SECONDS if deadline is None else deadline - time.monotonic()


class Question(NamedTuple):
    can_wait: int  # the queue's order: 0 is urgent and 2 for idle time, then by arrival
    ticket: int
    name: str
    arguments: tuple[Any, ...]
    answer: Future[Any]


class Pool:
    def __init__(self, size: int, max_waiting: int = MAX_WAITING) -> None:
        self.workers: list[Worker | None] = [None] * size
        self._questions: queue.PriorityQueue[Question] = queue.PriorityQueue()
        self._tickets = count()
        self._is_compiling = not is_filled()
        self._flights = SingleFlight()
        self._places = threading.BoundedSemaphore(max_waiting)
        self._closed = False
        for slot in range(size):
            threading.Thread(target=self._tend, args=(slot,), name="solver", daemon=True).start()

    def run(self, name: str, *arguments: Any, urgent: bool = False) -> Any:
        """Wait for a question's answer. Never call this inside a transaction."""
        if urgent and self._is_compiling:
            raise SolverUnavailableError
        can_wait = (not urgent) + _is_idle.get()
        question = Question(can_wait, next(self._tickets), name, arguments, Future())
        return self.together((can_wait, name, repr(arguments)), partial(self._wait_for, question))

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

    def _wait_for(self, question: Question) -> Any:
        self._questions.put(question)
        try:
            return question.answer.result(
                _seconds_left() if question.can_wait else URGENT_WAIT_SECONDS
            )
        except TimeoutError:
            raise (
                SolverUnavailableError if question.answer.cancel() else QuestionFailedError
            ) from None

    @property
    def waiting(self) -> int:
        return self._questions.qsize()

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
            if question := self._next_question():
                self._carry_out(worker, question)
        worker.stop()
        raise WorkerDiedError

    def _carry_out(self, worker: Worker, question: Question) -> None:
        """A long question comes in slices, and gives way between them to more pressing ones."""
        try:
            answer = worker.run(question.name, question.arguments)
            while isinstance(answer, Unfinished):
                while worker.alive and (other := self._question_before(question)):
                    self._carry_out(worker, other)
                answer = worker.run("resume", ())
            question.answer.set_result(answer)
        except WorkerDiedError:
            question.answer.set_exception(
                SolverUnavailableError() if self._closed else QuestionFailedError()
            )

    def _question_before(self, running: Question) -> Question | None:
        with suppress(queue.Empty):
            while (question := self._questions.get_nowait()).can_wait < running.can_wait:
                if question.answer.set_running_or_notify_cancel():
                    return question
            self._questions.put(question)
        return None

    def _refuse_for(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while time.monotonic() < until or not self._questions.empty():
            if question := self._next_question():
                question.answer.set_exception(SolverUnavailableError())

    def _next_question(self) -> Question | None:
        try:
            question = self._questions.get(timeout=0.5)
        except queue.Empty:
            return None
        return question if question.answer.set_running_or_notify_cancel() else None


_starting = threading.Lock()


@cache
def _shared() -> Pool:
    return Pool(settings.SOLVER_WORKERS)


def shared() -> Pool:
    """This server's pool, started on first use."""
    with _starting:
        return _shared()
