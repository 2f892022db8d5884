"""Compiles the search on first use, or loads it from numba's cache."""

from collections.abc import Callable
from typing import Any

import numba
from numba.core import event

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


class _Announcer(event.Listener):
    def __init__(self, announce: Callable[[], object]) -> None:
        self._announce = announce

    def on_start(self, started: event.Event) -> None:
        if started.data["dispatcher"] is compiled_search:
            self._announce()

    def on_end(self, ended: event.Event) -> None: ...


def announcing(announce: Callable[[], object]) -> Any:
    """A context in which this is called if the search has to be compiled, and not only loaded."""
    return event.install_listener("numba:compile", _Announcer(announce))
