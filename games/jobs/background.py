"""The solver's work in the background, one job at a time so that players come first."""

import logging
import threading
import time
from contextlib import suppress

from games import outages
from games.deals import deal_verdicts, winnable
from games.reviews import analyses

from . import pool

logger = logging.getLogger(__name__)  # a released name

PAUSE_SECONDS = 1
PAUSE_AFTER_FAULT_SECONDS = 5
# Stocking rare deals takes minutes, so it rests for this many times as long as it has worked.
REST = 4
# For each chore in each round, so that a backlog starves no other.
TURN_SECONDS = ANALYSIS_SECONDS = 2


def start() -> None:
    threading.Thread(target=_work, name="chores", daemon=True).start()


def take_turns() -> bool:
    """One round. Gives whether any chore is behind."""
    chores = (winnable.restock, deal_verdicts.judge_all, analyses.work_for)
    return sum(chore(TURN_SECONDS) for chore in chores) > 0


def _work() -> None:
    rested_at = 0.0
    while True:
        pause = PAUSE_AFTER_FAULT_SECONDS
        with outages.surviving("Background work"), suppress(pool.SolverUnavailableError):
            is_behind = take_turns()
            if (began := time.monotonic()) >= rested_at:
                winnable.restock_the_rest()
                rested_at = began + (1 + REST) * (time.monotonic() - began)
            pause = 0 if is_behind else PAUSE_SECONDS
        time.sleep(pause)
