"""Compiles the search on first use, or loads it from numba's cache."""

from typing import Any

import numba

from bot.solver.kernel import best_first
from bot.solver.kernel.native import OPTIONS
from bot.solver.kernel.numba_internals import name_for_cache


def _dispatcher() -> Any:
    name_for_cache(best_first.search)
    try:
        return numba.njit(cache=True, **OPTIONS)(best_first.search)
    except RuntimeError:  # nowhere to write, so every start compiles
        return numba.njit(**OPTIONS)(best_first.search)


compiled_search = _dispatcher()
