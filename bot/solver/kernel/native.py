"""How functions are compiled, and the processor instructions that Python cannot spell."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.extending import intrinsic

from bot.solver.kernel.numba_internals import NO_REFERENCE_COUNTS, NO_WRAPPERS

Function = TypeVar("Function", bound=Callable[..., Any])

OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", **NO_REFERENCE_COUNTS}
_INNER: dict[str, Any] = {**OPTIONS, **NO_WRAPPERS}


def inlined(function: Function) -> Function:
    """Compile a function into its callers. Python cannot call it."""
    return cast(Function, numba.njit(forceinline=True, **_INNER)(function))


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def declare(_typing: Any, _word: Any) -> Any:
        def generate(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return emit(builder, arguments[0])

        return numba.int64(numba.int64), generate

    return cast(Callable[[int], int], intrinsic(declare))


count = _instruction(lambda builder, bits: builder.ctpop(bits))
lowest = _instruction(lambda builder, bits: builder.cttz(bits, ir.Constant(ir.IntType(1), 0)))
# A constant that is passed to a function, unless it is made a word, has that compiled once more.
word = cast(Callable[[int], int], numba.int64)
