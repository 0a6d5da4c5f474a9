"""Long questions are generators, run a slice at a time. This can be imported without Numba."""

import time
from collections.abc import Generator
from math import inf
from typing import Any


class Unfinished:
    """The answer of a question that has more to do."""


def resume(work: Generator[None, None, Any], seconds: float) -> Any:
    """The question's result, or Unfinished once the time is up."""
    deadline = time.monotonic() + seconds
    try:
        while time.monotonic() < deadline:
            next(work)
    except StopIteration as end:
        return end.value
    return Unfinished()


def finish(work: Generator[None, None, Any]) -> Any:
    return resume(work, inf)
