"""A solver process: reads pickled jobs from its parent, and answers each in turn."""

import os
import pickle
import sys
from collections.abc import Callable, Generator
from contextlib import suppress
from typing import Any

from .slices import Unfinished, resume

SLICE_SECONDS = 0.02
MOST_BYTES = 512 * 1024 * 1024
NICENESS = 10


def main() -> None:
    if sys.platform != "win32":
        import resource

        os.nice(NICENESS)
        # The tables have a fixed size, well under this. The limit is for the unforeseen.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))

    from .advice import advise
    from .analysis import analyze
    from .drills import drill
    from .grading import grade
    from .hints import hint
    from .judge import judging
    from .preparing import prepare
    from .solve import decide, solve

    paused: list[Generator[None, None, Any]] = []  # a job that interrupts another ends before it
    jobs: dict[str, Callable[..., Any]] = {
        **{
            job.__name__: job
            for job in (advise, analyze, decide, drill, grade, hint, prepare, solve)
        },
        "judge": judging,
        "resume": paused.pop,
    }
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):  # the server has gone
        while True:
            name, arguments = pickle.load(sys.stdin.buffer)
            answer = jobs[name](*arguments)
            if isinstance(work := answer, Generator):
                answer = resume(work, SLICE_SECONDS)
                paused += [work] if isinstance(answer, Unfinished) else []
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
