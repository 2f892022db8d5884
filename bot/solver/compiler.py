"""Compiles the search on first use, or loads it from numba's cache."""

from typing import Any

import numba

from bot.solver.cache import cache_name
from bot.solver.kernel import best_first
from bot.solver.kernel.native import OPTIONS


def _dispatcher() -> Any:
    best_first.search.__qualname__ = cache_name()
    try:
        return numba.njit(cache=True, **OPTIONS)(best_first.search)
    except RuntimeError:  # nowhere to write, so every start compiles
        return numba.njit(**OPTIONS)(best_first.search)


compiled_search = _dispatcher()
