"""How the solver's inner functions are compiled."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic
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


@intrinsic
def _set_bits(typing_context: Any, mask: Any) -> Any:
    return numba.int64(numba.int64), lambda context, builder, signature, given: builder.ctpop(
        *given
    )


@compiled
def count(mask: int) -> int:
    return int(_set_bits(mask))  # type: ignore[call-arg]


def row_adder(width: int) -> Any:
    """Gives `add(sums, table, rows, how_many)`, for float32 rows of this width, in their order.

    A plain loop would store and load the sums again for every row. Here they stay in registers.
    """
    row_type = ir.VectorType(ir.FloatType(), width)

    def generate(context: Any, builder: Any, signature: Any, given: Any) -> None:
        sums, table, rows = (
            context.make_array(signature.args[at])(context, builder, given[at]).data
            for at in range(3)
        )
        sums, table = (builder.bitcast(each, row_type.as_pointer()) for each in (sums, table))
        zeros = ir.Constant(row_type, None)
        total = cgutils.alloca_once_value(builder, zeros)  # type: ignore[no-untyped-call]
        with cgutils.for_range(builder, given[3]) as loop:
            row = builder.gep(table, [builder.load(builder.gep(rows, [loop.index]))])
            builder.store(builder.fadd(builder.load(total), builder.load(row, align=4)), total)
        builder.store(builder.load(total), sums, align=4)

    def add(typing_context: Any, sums: Any, table: Any, rows: Any, how_many: Any) -> Any:
        return numba.void(sums, table, rows, numba.int64), generate

    return intrinsic(add)
