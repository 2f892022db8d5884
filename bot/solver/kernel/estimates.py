"""How far a position is from a win: a bound that is proved, and a guess that steers."""

from typing import NamedTuple

from bot.solver.kernel.board import DECK, LANE, Board, Rules, Words, support, wanted
from bot.solver.kernel.native import count, inlined, lowest


class Weights(NamedTuple):
    """What each feature adds to a position's place in the queue. Lowest goes first."""

    score: int = 0  # moves made
    bound: int = 0  # moves still needed, at least
    cards: int = 0  # cards not home
    stacked: int = 0  # cards not on a parent
    misplaced: int = 0  # those of them that lie above a lower rank
    digging: int = 0  # those of them that lie above a card that a foundation wants
    cells: int = 0  # cells in use
    columns: int = 0  # columns in use
    home: int = 0  # cards that are home


@inlined
def study(rules: Rules, beneath: Words, start: Board, above: Words) -> tuple[int, int]:
    """Note the stacked cards above each card.

    Returns those that lie above a lower card of their own suit, and of any suit.
    """
    for index in range(len(above)):
        above[index] = 0
    blockers = misplaced = 0
    cards = start.stacked
    while cards:
        card = cards & -cards
        cards ^= card
        below = support(rules, beneath, start, card)
        while below:
            above[lowest(below)] |= card
            if lowest(below) % LANE < lowest(card) % LANE:
                misplaced |= card
                if lowest(below) // LANE == lowest(card) // LANE:
                    blockers |= card
            below = support(rules, beneath, start, below)
    return blockers, misplaced


@inlined
def lower_bound(rules: Rules, blockers: int, board: Board) -> int:
    """A card above a lower one of its suit must move, and only a run can carry another."""
    wrapped = board.on_left & rules.wrapping if rules.turn == 0 else 0
    return count(board.stacked & blockers | wrapped)


@inlined
def guess(weights: Weights, above: Words, misplaced: int, board: Board) -> int:
    digging, cards = 0, wanted(board.home)
    while cards:
        digging += count(above[lowest(cards)] & board.stacked)
        cards &= cards - 1
    return (
        weights.cards * count(DECK ^ board.home)
        + weights.stacked * count(board.stacked)
        + weights.misplaced * count(board.stacked & misplaced)
        + weights.digging * digging
        + weights.cells * count(board.cells)
        + weights.columns * count(board.tops)
        + weights.home * count(board.home)
    )
