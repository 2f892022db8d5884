"""The memory that searches run in, and one run of the kernel."""

import mmap
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from bot.solver.compiler import compiled_search
from bot.solver.deadlock_table import NO_DEADLOCKS, lay_out
from bot.solver.encoding import Play, Problem
from bot.solver.kernel.best_first import BUCKETS, NOTE_WORDS, NOTES, Goal
from bot.solver.kernel.board import Words
from bot.solver.kernel.deadlocks import Deadlocks
from bot.solver.kernel.estimates import Weights
from bot.solver.kernel.plays import MOST_PLAYS, PLAY_WORDS
from bot.solver.kernel.table import NODE, NONE, Links, Nodes

MEGABYTE = 1 << 20
_ENTRIES_A_MEGABYTE = MEGABYTE // 32  # the share of memory that the table of deadlocks may take


class Outcome(NamedTuple):
    win: list[Play] | None
    score: int
    at_least: int
    work: int


def _reserve(length: int, dtype: DTypeLike) -> NDArray[Any]:
    """Large tables bypass malloc, which would keep their pages after the search."""
    size = length * np.dtype(dtype).itemsize
    if size < MEGABYTE:
        return np.empty(length, dtype)
    return np.frombuffer(mmap.mmap(-1, size, access=mmap.ACCESS_COPY), dtype)


class _Tables(NamedTuple):
    nodes: Nodes
    slots: Links
    buckets: Links
    notes: Words
    plays: Words


def _tables(size: int) -> _Tables:
    slots = 1 << (size // 24).bit_length() - 1
    return _Tables(
        _reserve(min((size - 4 * slots) // NODE.itemsize, slots * 3 // 4), NODE),
        _reserve(slots, np.int32),
        np.empty(BUCKETS, np.int32),
        np.empty((NOTES, NOTE_WORDS), np.int64),
        np.empty((MOST_PLAYS, PLAY_WORDS), np.int64),
    )


def _plays_to(nodes: Nodes, number: int) -> list[Play]:
    parents, cards, targets = nodes["parent"].item, nodes["card"].item, nodes["target"].item
    plays = []
    while (parent := parents(number)) != NONE:
        plays.append((cards(number), targets(number)))
        number = parent
    return plays[::-1]


class Workspace:
    """Tables for one thread. A page costs nothing until a search reaches it."""

    def __init__(self, megabytes: int) -> None:
        self._megabytes = megabytes
        self._small = _tables(MEGABYTE)  # most searches end sooner than fresh pages could be mapped
        self._tabulated: tuple[Problem | None, int, Deadlocks] = None, 0, NO_DEADLOCKS

    @cached_property
    def _large(self) -> _Tables:
        size = self._megabytes * (MEGABYTE - _ENTRIES_A_MEGABYTE) - MEGABYTE
        return _tables(size) if size > MEGABYTE else self._small

    @cached_property
    def _entries(self) -> NDArray[np.int8]:
        return _reserve(self._megabytes * _ENTRIES_A_MEGABYTE, np.int8)

    def run(self, problem: Problem, weights: Weights, goal: Goal, entries: int = 0) -> Outcome:
        """One search. Its bound counts deadlocks, if their table may have any `entries`."""
        fits = goal.work + 2 * MOST_PLAYS < len(self._small.nodes)
        tables = self._small if fits else self._large
        deadlocks, filled = NO_DEADLOCKS, True
        if entries:
            filled = self._tabulated[0] is problem and self._tabulated[1] == entries
            if not filled:
                self._tabulated = problem, entries, lay_out(problem, self._entries[:entries])
            deadlocks = self._tabulated[2]
        best, at_least, work = compiled_search(
            problem.rules, problem.start, problem.beneath, weights, goal, deadlocks, filled, *tables
        )
        if best == NONE:
            return Outcome(None, 0, at_least, work)
        score = tables.nodes["score"].item(best)
        return Outcome(_plays_to(tables.nodes, best), score, at_least, work)
