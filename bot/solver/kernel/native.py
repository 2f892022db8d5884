"""How functions are compiled, and the processor instructions that Python cannot spell."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])

# The kernel allocates nothing, so it can do without reference counts on its arrays.
OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False}
_INNER: dict[str, Any] = {**OPTIONS, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def inlined(function: Function) -> Function:
    """Compile a function into its callers. Python cannot call it."""
    return cast(Function, numba.njit(forceinline=True, **_INNER)(function))


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def declare(_typing: Any, _word: Any) -> Any:
        def generate(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return emit(builder, arguments[0])

        return numba.int64(numba.int64), generate

    return cast(Callable[[int], int], intrinsic(declare))


count = _instruction(lambda builder, word: builder.ctpop(word))
lowest = _instruction(lambda builder, word: builder.cttz(word, numba.core.cgutils.false_bit))
