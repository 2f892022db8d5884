"""A position as sets of cards, one machine word each.

Card `16 * lane + height` is one bit, where height counts from the foundation's first rank and
neighbouring lanes hold suits of opposite colours. A board records what each card lies on and
not where, so positions that differ only in the order of columns or cells are the same board.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.solver.kernel.native import count, inlined, lowest

Words = NDArray[np.int64]

LANE = 16
FIRST_RANK = 0x0001_0001_0001_0001
LAST_RANK = FIRST_RANK << 12
DECK = FIRST_RANK * 0x1FFF


class Rules(NamedTuple):
    columns: int
    cells: int
    turn: int  # bits from a card's lane to its parent's: 0 in suit, LANE in alternating colours
    wrapping: int  # the cards that may build on the first rank
    founders: int  # the cards that an empty column takes
    spare_room: int  # how much longer than free cells + 1 a moving run may be
    doubles: int  # 1 if each empty column doubles that length


class Board(NamedTuple):
    """A card in none of the first five sets is at the foot of a column."""

    home: int
    cells: int
    stacked: int  # on a card that is not its parent, so unmoved since the search began
    on_left: int  # on its parent in the lane above, or on its only parent
    on_right: int  # on its parent in the lane below
    tops: int  # at the free end of a column; follows from the other sets


@inlined
def _rotate(cards: int, bits: int) -> int:
    return (cards << (bits & 63) | cards >> (-bits & 63)) & DECK


@inlined
def parents(rules: Rules, cards: int, turn: int) -> int:
    return _rotate((cards << 1 & DECK) | (cards & rules.wrapping) >> 12, turn)


@inlined
def feet(board: Board) -> int:
    return DECK & ~(board.home | board.cells | board.stacked | board.on_left | board.on_right)


@inlined
def wanted(home: int) -> int:
    """The next card of each foundation."""
    return (home << 1 | FIRST_RANK) & ~home & DECK


@inlined
def automatic(rules: Rules, home: int) -> int:
    """The cards that go home by themselves when uncovered, as in the engine's `due_home`."""
    children = DECK & ~home & ~FIRST_RANK
    needed = parents(rules, children, rules.turn) | parents(rules, children, -rules.turn)
    return wanted(home) & ~needed


@inlined
def support(rules: Rules, beneath: Words, board: Board, card: int) -> int:
    """The card that this one lies on, or 0. Both are sets of one."""
    if card & board.stacked:
        return int(beneath[lowest(card)])
    left = parents(rules, card & board.on_left, rules.turn)
    return left | parents(rules, card & board.on_right, -rules.turn)


@inlined
def without(board: Board, cards: int, uncovered: int) -> Board:
    """Pick cards up. Until they are put somewhere, they count as the feet of columns."""
    keep = ~cards
    return Board(
        board.home,
        board.cells & keep,
        board.stacked & keep,
        board.on_left & keep,
        board.on_right & keep,
        board.tops & keep | uncovered,
    )


@inlined
def to_cells(board: Board, cards: int, uncovered: int) -> Board:
    home, cells, stacked, on_left, on_right, tops = without(board, cards, uncovered)
    return Board(home, cells | cards, stacked, on_left, on_right, tops)


@inlined
def to_home(rules: Rules, beneath: Words, board: Board, card: int) -> Board:
    uncovered = support(rules, beneath, board, card)
    home, cells, stacked, on_left, on_right, tops = without(board, card, uncovered)
    return Board(home | card, cells, stacked, on_left, on_right, tops)


@inlined
def settle(rules: Rules, beneath: Words, board: Board) -> Board:
    """Play the automatic moves."""
    while True:
        ready = automatic(rules, board.home) & (board.tops | board.cells)
        if not ready:
            return board
        board = to_home(rules, beneath, board, ready & -ready)


@inlined
def pack(board: Board) -> tuple[int, int, int]:
    """An exact key in three words: a card is in one of six states, which takes three bits."""
    return (
        board.home | board.stacked | board.on_left,
        board.cells | board.stacked,
        board.on_right | board.on_left,
    )


@inlined
def unpack(rules: Rules, beneath: Words, a: int, b: int, c: int) -> Board:
    home, cells, stacked, on_left, on_right = a & ~b & ~c, b & ~a, a & b, a & c, c & ~a
    covered = parents(rules, on_left, rules.turn) | parents(rules, on_right, -rules.turn)
    rest = stacked
    while rest:
        covered |= beneath[lowest(rest)]
        rest &= rest - 1
    return Board(home, cells, stacked, on_left, on_right, DECK & ~(home | cells | covered))


@inlined
def free_cells(rules: Rules, board: Board) -> int:
    return rules.cells - count(board.cells)


@inlined
def empty_columns(rules: Rules, board: Board) -> int:
    return rules.columns - count(board.tops)
