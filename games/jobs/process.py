"""One solver process, seen from the server."""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, cast

import games

# Far beyond any question's CPU budget, and the first question also compiles the solver.
DEADLINE_SECONDS = 180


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

    @property
    def alive(self) -> bool:
        return self.process.poll() is None

    def run(self, name: str, arguments: tuple[Any, ...]) -> Any:
        questions, answers = (
            cast(IO[bytes], self.process.stdin),
            cast(IO[bytes], self.process.stdout),
        )
        watchdog = threading.Timer(DEADLINE_SECONDS, self.process.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            pickle.dump((name, arguments), questions)
            questions.flush()
            return pickle.load(answers)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
            self.stop()
            raise WorkerDiedError from error
        finally:
            watchdog.cancel()

    def stop(self) -> None:
        self.process.kill()
        with suppress(OSError, ValueError):
            self.process.communicate()
