"""The solver's work in the background, one job at a time so that players come first."""

import logging
import threading
import time

from django.db import close_old_connections

from games import outages

from . import analyses, luck, pool, winnable

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 1
PAUSE_AFTER_FAULT_SECONDS = 30
# Stocking rare deals takes minutes, so it rests for this many times as long as it has worked.
REST = 4
ANALYSIS_SECONDS = 2  # in each round, so that a backlog starves no other work


def start() -> None:
    threading.Thread(target=_work, name="chores", daemon=True).start()


def _work() -> None:
    rested_at = 0.0
    while True:
        is_behind = False
        try:
            winnable.restock()
            luck.judge_all()
            is_behind = analyses.work_for(ANALYSIS_SECONDS)
            if (began := time.monotonic()) >= rested_at:
                winnable.restock_the_rest()
                rested_at = began + (1 + REST) * (time.monotonic() - began)
        except pool.SolverUnavailableError:
            pass
        except outages.DATABASE_DOWN as error:
            outages.report("The database", error)
        except Exception:
            logger.exception("Background work failed. Trying again later.")
            time.sleep(PAUSE_AFTER_FAULT_SECONDS)
        finally:
            close_old_connections()
        time.sleep(0 if is_behind else PAUSE_SECONDS)
