"""How the solver's inner functions are compiled."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from . import cache

# Only int64 throughout: mixing in unsigned numbers silently turns them into floats.
Numbers: TypeAlias = NDArray[np.int64]
Function = TypeVar("Function", bound=Callable[..., Any])


numba.config.CACHE_DIR = str(cache.folder())  # type: ignore[attr-defined]


def compiled(function: Function) -> Function:
    """Such functions never allocate, so they can do without reference counting."""
    njit: Any = numba.njit
    try:
        return cast(Function, njit(cache=True, _nrt=False)(function))
    except RuntimeError:  # nowhere to keep a cache
        return cast(Function, njit(_nrt=False)(function))


def numbers(*shape: int) -> Numbers:
    return np.zeros(shape, np.int64)


@compiled
def lowest(mask: int) -> int:
    """The index of the lowest set bit."""
    return int(trailing_zeros(mask))  # type: ignore[call-arg]


@compiled
def count(mask: int) -> int:
    bits = 0
    while mask:
        mask &= mask - 1
        bits += 1
    return bits
