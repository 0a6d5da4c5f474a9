"""One solver process, seen from the server."""

import math
import os
import pickle
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, cast

import games

# Far beyond any question's CPU budget, and the first question also compiles the solver.
DEADLINE_SECONDS = 180
WATCH_SECONDS = 1


class WorkerDiedError(Exception):
    pass


class Worker:
    def __init__(self) -> None:
        paths = (str(Path(games.__file__).parent.parent), os.environ.get("PYTHONPATH"))
        settings = {"PYTHONPATH": os.pathsep.join(filter(None, paths)), "OPENBLAS_NUM_THREADS": "1"}
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "games.solver.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | settings,
            # Ctrl+C is for the server; we end when its pipe closes. Not a new session, which Linux
            # would give an equal share of the CPU however low our priority.
            process_group=None if sys.platform == "win32" else 0,
        )
        self._asked_at = math.inf
        threading.Thread(target=self._watch, name="watchdog", daemon=True).start()

    @property
    def alive(self) -> bool:
        return self.process.poll() is None

    def run(self, name: str, arguments: tuple[Any, ...]) -> Any:
        questions, answers = (
            cast(IO[bytes], self.process.stdin),
            cast(IO[bytes], self.process.stdout),
        )
        self._asked_at = time.monotonic()
        try:
            pickle.dump((name, arguments), questions)
            questions.flush()
            return pickle.load(answers)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
            self.stop()
            raise WorkerDiedError from error
        finally:
            self._asked_at = math.inf

    def _watch(self) -> None:
        while self.alive:
            if time.monotonic() - self._asked_at > DEADLINE_SECONDS:
                self.process.kill()
            time.sleep(WATCH_SECONDS)

    def stop(self) -> None:
        self.process.kill()
        with suppress(OSError, ValueError):
            self.process.communicate()
