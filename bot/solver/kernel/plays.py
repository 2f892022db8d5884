"""The plays open in a position. A play is one move, with the digging that it needs.

Putting a card in a cell can always wait until what it covers is used, as waiting only leaves
more cells free. So the search never stops after such a move, unless it empties a column.
"""

from typing import NamedTuple

from bot.solver.kernel.board import (
    Board,
    Rules,
    Words,
    automatic,
    empty_columns,
    feet,
    free_cells,
    parents,
    settle,
    support,
    to_cells,
    to_home,
    wanted,
    without,
)
from bot.solver.kernel.native import count, inlined, lowest, word

# A play's target is a parent's bit number, or one of these.
HOME, CELL, EMPTY_COLUMN = 64, 65, 66
MOST_PLAYS = 52 * 4  # two parents, an empty column, and home or a cell
PLAY_WORDS = 9


class Survey(NamedTuple):
    """By card, what is in its way. Only the cards that `_survey` reports are filled in."""

    cover: Words  # all that lies on it
    spoil: Words  # the part of the cover that is not its own run
    run_end: Words  # the last card of that run


@inlined
def _survey(rules: Rules, beneath: Words, board: Board, survey: Survey) -> tuple[int, int]:
    """The cards that the free cells are enough to uncover, and to move with their runs."""
    free, leaving = free_cells(rules, board), automatic(rules, board.home)
    reachable = movable = 0
    ends = board.tops | board.cells
    while ends:
        card = run_end = ends & -ends
        ends ^= card
        cover = spoil = 0
        while card and count(spoil) <= free:
            index = lowest(card)
            survey.cover[index], survey.spoil[index], survey.run_end[index] = cover, spoil, run_end
            if count(cover) <= free:
                reachable |= card
            if card & leaving & run_end:
                break  # it goes home when uncovered, which ends the play
            movable |= card
            cover |= card
            below = support(rules, beneath, board, card)
            if card & board.stacked:
                spoil, run_end = cover, below
            card = below
    return reachable, movable


@inlined
def _add(plays: Words, total: int, board: Board, cost: int, card: int, target: int) -> int:
    row = plays[total]
    row[0], row[1], row[2], row[3], row[4], row[5] = board
    row[6], row[7], row[8] = cost, lowest(card), target
    return total + 1


@inlined
def read_play(plays: Words, number: int) -> tuple[Board, int, int, int]:
    """The board after a play, then its cost, card and target."""
    row = plays[number]
    return Board(row[0], row[1], row[2], row[3], row[4], row[5]), row[6], row[7], row[8]


@inlined
def _build(
    rules: Rules, beneath: Words, board: Board, survey: Survey, card: int, parent: int
) -> tuple[Board, int]:
    """Move a run to a parent, or with no parent to an empty column. Costs 0 if it cannot."""
    index = lowest(card)
    cover, dug, run_end = survey.cover[index], survey.spoil[index], survey.run_end[index]
    length, uncovered = count(cover ^ dug) + 1, support(rules, beneath, board, card)
    if parent & (cover | uncovered):
        return board, 0
    if parent:
        dug |= survey.cover[lowest(parent)]
    if card & dug:  # it lies above its parent, so it waits in a cell
        length, run_end, uncovered = 1, card, 0

    free = free_cells(rules, board) - count(dug)
    doublings = (empty_columns(rules, board) - (parent == 0)) * rules.doubles
    if free < 0 or length > (free + 1 + rules.spare_room) << doublings:
        return board, 0

    home, cells, stacked, on_left, on_right, tops = without(to_cells(board, dug, 0), card, word(0))
    if parent & parents(rules, card, rules.turn):
        on_left |= card
    elif parent:
        on_right |= card
    tops = (tops | run_end | uncovered) & ~parent
    return Board(home, cells, stacked, on_left, on_right, tops), count(dug) + 1


@inlined
def list_plays(rules: Rules, beneath: Words, board: Board, survey: Survey, plays: Words) -> int:
    """Fill `plays`, and return how many there are."""
    reachable, movable = _survey(rules, beneath, board, survey)
    total = word(0)

    cards = reachable & wanted(board.home)
    while cards:
        card = cards & -cards
        cards ^= card
        dug = survey.cover[lowest(card)]
        after = to_home(rules, beneath, to_cells(board, dug, 0), card)
        total = _add(plays, total, settle(rules, beneath, after), count(dug), card, word(HOME))

    cards = reachable & movable & feet(board)
    while cards:
        card = cards & -cards
        cards ^= card
        dug = survey.cover[lowest(card)] | card
        if count(dug) <= free_cells(rules, board):
            total = _add(plays, total, to_cells(board, dug, 0), count(dug), card, word(CELL))

    hosts = reachable & ~board.cells & ~automatic(rules, board.home)
    # Empty columns are all alike, and a whole column gains nothing by moving to one.
    founders = rules.founders & ~feet(board) if empty_columns(rules, board) else 0
    while movable:
        card = movable & -movable
        movable ^= card
        targets = hosts & (parents(rules, card, rules.turn) | parents(rules, card, -rules.turn))
        for _ in range(count(targets) + count(card & founders)):
            parent = targets & -targets
            targets ^= parent
            after, cost = _build(rules, beneath, board, survey, card, parent)
            if cost:
                target = lowest(parent) if parent else EMPTY_COLUMN
                total = _add(plays, total, settle(rules, beneath, after), cost, card, target)
    return total
