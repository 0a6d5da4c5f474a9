"""The runner of background work: stored jobs on every solver, and periodic ones."""

import threading
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from games import outages
from games.models import Game, Job, Player
from games.play.changes import quietly

from . import leases, pool

POLL_SECONDS = 1
PAUSE_AFTER_FAULT_SECONDS = 5


class Work(NamedTuple):
    find: Callable[[Game], Any]  # with no lock held
    store: Callable[[Game, Any], None]  # inside the frame, unless the job has been called off


class Periodic(NamedTuple):
    work: Callable[[], object]  # called again at once if it gives True
    seconds: float
    rest: float = 0  # it also rests for this many times as long as it has worked


class Runner:
    def __init__(self, kinds: Mapping[str, Work]) -> None:
        self._kinds = kinds
        self._in_hand: dict[int, Job] = {}  # by thread, since two may have tries at one job
        self._last_player_id = 0
        self._taking = threading.Lock()

    def start(self, periodic: Iterable[Periodic], is_overloaded: Callable[[], bool]) -> None:
        """In an overloaded process, each solver pauses after a job, so that moves go first."""
        loops = [*periodic, Periodic(self._renew, leases.LEASE.total_seconds() / 3)]
        if solvers := len(pool.shared().workers):
            loops += [
                Periodic(lambda: self.do_next() and not is_overloaded(), POLL_SECONDS)
            ] * solvers
            # One more, so that a job which someone waits for can interrupt a long one.
            loops.append(Periodic(partial(self.do_next, only_wanted=True), POLL_SECONDS / 2))
        repeat(*loops)

    def do_next(self, *, only_wanted: bool = False) -> bool:
        """Gives whether there was a job to do."""
        with self._taking:
            if not (job := leases.take(self._last_player_id, only_wanted=only_wanted)):
                return False
            self._in_hand[threading.get_ident()] = job
            self._last_player_id = self._last_player_id if job.wanted else job.player_id
        try:
            with pool.in_background(not job.wanted):
                self._do(job)
        except (pool.SolverUnavailableError, *outages.DATABASE_DOWN) as error:
            if not isinstance(error, pool.QuestionFailedError):
                leases.give_back(job)
            raise
        finally:
            del self._in_hand[threading.get_ident()]
        return True

    def stop(self) -> None:
        """For a process that is ending: it gives its jobs back, and takes no more."""
        self._taking.acquire()
        for job in self._in_hand.copy().values():
            leases.give_back(job)

    def _do(self, job: Job) -> None:
        find, store = self._kinds[job.kind]
        # Meanwhile its game may have been erased, handed to another player, played on, dealt
        # again, or done by another runner.
        still = Job.objects.filter(pk=job.pk, player=job.player_id, held=False)
        with suppress(Game.DoesNotExist, Player.DoesNotExist):
            found = find(job.game)
            with quietly(job.player_id) as change:
                if still.delete()[0]:
                    return store(change.game(job.game_id), found)
        return leases.give_back(job)

    def _renew(self) -> None:
        for job in self._in_hand.copy().values():
            leases.renew(job)


def repeat(*loops: Periodic) -> None:
    """Each has a thread, so that a long erasure delays no recount."""
    for each in loops:
        threading.Thread(target=_repeat, args=(each,), name="background", daemon=True).start()


def _repeat(periodic: Periodic) -> None:
    while True:
        began, pause = time.monotonic(), max(periodic.seconds, PAUSE_AFTER_FAULT_SECONDS)
        with outages.surviving("Background work"), suppress(pool.SolverUnavailableError):
            with pool.in_background(True):
                has_more = periodic.work() is True
            rest = max(periodic.seconds, periodic.rest * (time.monotonic() - began))
            pause = 0 if has_more else rest
        time.sleep(pause)
