"""Which cards a position's table of deadlocks includes, and where. The kernel fills it."""

from math import prod

import numpy as np
from numpy.typing import NDArray

from bot.solver.encoding import Problem, columns_of
from bot.solver.kernel.board import FIRST_RANK
from bot.solver.kernel.deadlocks import IN_A_RUN, MOST_BRANCHES, NOTE, Deadlocks, higher


def _blank(included: int, table: NDArray[np.int8], order: list[tuple[int, int]]) -> Deadlocks:
    table[0] = 0
    return Deadlocks(
        included,
        table,
        np.array(order, np.int64).reshape(-1, 2),
        np.zeros(2 * IN_A_RUN, NOTE),
        np.empty((MOST_BRANCHES, 3), np.int64),
    )


NO_DEADLOCKS = _blank(0, np.empty(1, np.int8), [])  # never written to, so threads can share it


def _included(columns: list[list[int]], stacked: int, most_entries: int) -> int:
    """Blockers are counted anyway, and a card of the first rank never waits."""
    piles = []
    for column in columns:
        buried = pile = 0
        for index in column:
            pile |= 1 << index & stacked & ~higher(buried) & ~FIRST_RANK
            buried |= 1 << index
        piles.append(pile)
    # Leaving a card out can only lower the bound. The lowest ranks wait least, so they go first.
    included, rank = sum(piles), FIRST_RANK
    while prod((pile & included).bit_count() + 1 for pile in piles) > most_entries:
        rank <<= 1
        included &= ~rank
    return included


def lay_out(problem: Problem, room: NDArray[np.int8]) -> Deadlocks:
    columns, stacked = columns_of(problem.position), problem.start.stacked
    included = _included(columns, stacked, len(room))
    order: list[tuple[int, int]] = []
    notes, size, earlier = {}, 1, 0
    for column in columns:
        buried = below = 0
        for index in column:
            card = 1 << index
            if card & stacked:
                notes[index] = higher(buried), below, below, size
            if card & included:
                order.append((card, earlier))
                below = card
            buried |= card
        size *= (buried & included).bit_count() + 1
        earlier |= buried
    deadlocks = _blank(included, room[:size], order)
    deadlocks.notes[list(notes)] = list(notes.values())
    return deadlocks
