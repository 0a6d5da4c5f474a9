"""A solver process: reads pickled jobs from its parent, and answers each in turn."""

import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

MOST_BYTES = 512 * 1024 * 1024
NICENESS = 10


def main() -> None:
    if sys.platform != "win32":
        import resource

        os.nice(NICENESS)
        # The tables have a fixed size, well under this. The limit is for the unforeseen.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))

    from .grading import grade
    from .hints import hint
    from .judge import judge
    from .solve import solve

    jobs: dict[str, Callable[..., Any]] = {job.__name__: job for job in (grade, hint, judge, solve)}
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):  # the server has gone
        while True:
            name, arguments = pickle.load(sys.stdin.buffer)
            pickle.dump(jobs[name](*arguments), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
