"""A solver process: reads pickled questions from its parent, and answers each in turn."""

import os
import pickle
import sys
from collections.abc import Generator
from contextlib import suppress
from typing import Any

from .slices import Unfinished, resume

SLICE_SECONDS = 0.02
MAX_BYTES = 512 * 1024 * 1024
NICENESS = 10


def main() -> None:
    if sys.platform != "win32":
        import resource

        os.nice(NICENESS)
        # The tables have a fixed size, well under this. The limit is for the unforeseen.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_BYTES, MAX_BYTES))

    from . import interface
    from .preparing import prepare

    paused: list[
        Generator[None, None, Any]
    ] = []  # a question that interrupts another ends before it
    questions = {name: getattr(interface, name) for name in interface.__all__}
    questions |= {"prepare": prepare, "resume": paused.pop}
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):  # the server has gone
        while True:
            name, arguments = pickle.load(sys.stdin.buffer)
            answer = questions[name](*arguments)
            if isinstance(work := answer, Generator):
                answer = resume(work, SLICE_SECONDS)
                paused += [work] if isinstance(answer, Unfinished) else []
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
