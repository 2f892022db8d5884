"""The moves that a win would take even with unlimited cells, beyond those of the blockers.

A card goes home from where it lies only once no lower card of its suit is buried. Cards that wait
for one another in a circle are deadlocked, and one of them has to make a move that counts.

Stacked cards leave a column from its free end, so their number in each column indexes a table of
the fewest such moves. The table knows nothing of runs, which play builds. `can_clear` adds them.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.solver.kernel.board import DECK, FIRST_RANK, Board, Rules, Words, support
from bot.solver.kernel.native import count, inlined, lowest

Notes = NDArray[Any]

NOTE = np.dtype(
    [
        ("holds", np.int64),  # the cards that cannot go home while this one stays
        ("below", np.int64),  # the next card beneath it, of those that are included
        ("after_move", np.int64),  # the same, once a move has taken its whole run away
        ("stride", np.int64),  # what that move takes off the table's index
    ]
)
IN_A_RUN = 64  # a card's note as part of a run comes this far after its note as a stacked card
MOST_BRANCHES = 26 * 26  # columns that bury a card, times the moves that can be spent on them


class Deadlocks(NamedTuple):
    included: int  # the stacked cards that the table knows of
    table: NDArray[np.int8]
    order: Words  # those cards, by column and buried card first, each with all of earlier columns
    notes: Notes
    branches: Words


def higher(cards: int) -> int:
    """The cards that go home after any of these."""
    stopped = cards | FIRST_RANK << 13
    return DECK & ~(stopped ^ stopped - FIRST_RANK)


_higher = inlined(higher)


@inlined
def fill(deadlocks: Deadlocks) -> None:
    _, table, order, notes, _ = deadlocks
    left = tops = 0
    for entry in range(1, len(table)):
        # Count up: the first column that is not full gains a card, and those before it are emptied.
        place = 0
        while order[place, 0] & left:
            place += 1
        card, earlier = order[place, 0], order[place, 1]
        left = left & ~earlier | card
        tops = tops & left & ~notes[lowest(card)]["below"] | card

        held, cards = 0, tops
        while cards:
            held |= notes[lowest(cards)]["holds"]
            cards &= cards - 1
        free = tops & ~held
        fewest, cards = 52, free & -free or tops
        while cards:
            fewest = min(fewest, table[entry - notes[lowest(cards)]["stride"]])
            cards &= cards - 1
        table[entry] = fewest + (free == 0)


@inlined
def index_of(deadlocks: Deadlocks, cards: int) -> int:
    entry, cards = 0, cards & deadlocks.included
    while cards:
        entry += deadlocks.notes[lowest(cards)]["stride"]
        cards &= cards - 1
    return entry


@inlined
def _note_runs(rules: Rules, beneath: Words, board: Board, included: int, notes: Notes) -> int:
    """Note the runs at the ends of columns. Returns each column's last card that is included."""
    tops, ends = 0, board.tops
    while ends:
        card = head = ends & -ends
        ends ^= card
        run = 0
        while head & (board.on_left | board.on_right):
            run |= head
            head = support(rules, beneath, board, head)
        base = notes[lowest(head)]
        stacked = -count(head & board.stacked)  # a mask of all or nothing: a foot buries no card
        holds, after_move = base["holds"] & stacked, base["below"] & stacked
        if head & board.stacked & ~included:  # it may carry its run away at no further cost
            tops |= after_move
            continue
        tops |= card & (run | included & board.stacked)
        while run:
            run ^= card
            note = notes[IN_A_RUN + lowest(card)]
            card = support(rules, beneath, board, card)
            note["holds"] = holds | _higher(run | head)
            note["below"] = card & (run | board.stacked)
            note["after_move"], note["stride"] = after_move, base["stride"] & stacked
    return tops


@inlined
def _note(notes: Notes, stacked: int, cards: int) -> Any:
    """That of the first of these cards."""
    return notes[lowest(cards) + IN_A_RUN * (~stacked >> lowest(cards) & 1)]


@inlined
def _deadlocked(notes: Notes, stacked: int, tops: int) -> int:
    """A few of these cards of which one must move, given that none of them can go home."""
    pair, holders, cards = 0, 0, tops
    while cards:
        card = cards & -cards
        cards ^= card
        held = _note(notes, stacked, card)["holds"] & tops
        if held & card:
            return card
        while held:
            holders |= card
            if _note(notes, stacked, held)["holds"] & card:
                pair = card | held & -held
            held &= held - 1
    return pair or holders


@inlined
def can_clear(
    rules: Rules, beneath: Words, board: Board, deadlocks: Deadlocks, entry: int, moves: int
) -> tuple[bool, int]:
    """Whether so many moves break every deadlock, runs included, and the branches tried.

    One move takes a stacked card and all of its run away. The table must allow that many moves.
    """
    included, table, _, notes, branches = deadlocks
    stacked, row = board.stacked, branches[0]
    row[0], row[1], row[2] = _note_runs(rules, beneath, board, included, notes), entry, moves
    waiting, tried = 1, 0
    while waiting:
        waiting, tried = waiting - 1, tried + 1
        row = branches[waiting]
        tops, entry, moves = row[0], row[1], row[2]
        free = 1
        while free and tops & ~stacked:
            held, cards = 0, tops
            while cards:
                held |= _note(notes, stacked, cards)["holds"]
                cards &= cards - 1
            free = cards = tops & ~held
            tops ^= free
            while cards:
                note = _note(notes, stacked, cards)
                tops |= note["below"]
                entry -= note["stride"] * (stacked >> lowest(cards) & 1)
                cards &= cards - 1
        if not tops & ~stacked:  # without runs, the table is exact
            return True, tried

        cards = _deadlocked(notes, stacked, tops)
        while cards:
            note = _note(notes, stacked, cards)
            if table[entry - note["stride"]] < moves:
                row = branches[waiting]
                row[0] = tops ^ cards & -cards | note["after_move"]
                row[1], row[2] = entry - note["stride"], moves - 1
                waiting += 1
            cards &= cards - 1
    return False, tried
