"""The memory that searches run in, and one run of the kernel."""

import mmap
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from bot.solver.compiler import compiled_search
from bot.solver.kernel.best_first import BUCKETS, NOTES, Goal
from bot.solver.kernel.estimates import Weights
from bot.solver.kernel.plays import MOST_PLAYS, PLAY_WORDS
from bot.solver.kernel.table import NODE, NONE, Nodes
from bot.solver.translation import Play, Problem

MEGABYTE = 1 << 20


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


class Workspace:
    """Tables for one thread. A page costs nothing until a search reaches it."""

    def __init__(self, megabytes: int) -> None:
        size = megabytes * MEGABYTE
        slots = 1 << (size // 24).bit_length() - 1
        nodes = min((size - 4 * slots) // NODE.itemsize, slots * 3 // 4)
        self._nodes: Nodes = _reserve(nodes, NODE)
        self._scratch = (
            _reserve(slots, np.int32),
            np.empty(BUCKETS, np.int32),
            np.empty((NOTES, 64), np.int64),
            np.empty((MOST_PLAYS, PLAY_WORDS), np.int64),
        )

    def run(self, problem: Problem, weights: Weights, goal: Goal) -> Outcome:
        best, at_least, work = compiled_search(*problem, weights, goal, self._nodes, *self._scratch)
        if best == NONE:
            return Outcome(None, 0, at_least, work)
        return Outcome(self._plays_to(best), int(self._nodes["score"][best]), at_least, work)

    def _plays_to(self, number: int) -> list[Play]:
        parents, cards, targets = (self._nodes[field] for field in ("parent", "card", "target"))
        plays = []
        while (parent := parents.item(number)) != NONE:
            plays.append(Play(cards.item(number), targets.item(number)))
            number = parent
        return plays[::-1]
