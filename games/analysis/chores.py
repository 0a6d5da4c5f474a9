"""The solver's work in the background, one job at a time so that players come first."""

import logging
import threading
import time

from django.db import close_old_connections

from games import outages

from . import luck, pool, winnable

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 1
PAUSE_AFTER_FAULT_SECONDS = 30
# Stocking rare deals takes minutes, so it rests for this many times as long as it has worked.
REST = 4


def start() -> None:
    threading.Thread(target=_work, name="chores", daemon=True).start()


def _work() -> None:
    rested_at = 0.0
    while True:
        try:
            winnable.restock()
            luck.judge_all()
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
        time.sleep(PAUSE_SECONDS)
