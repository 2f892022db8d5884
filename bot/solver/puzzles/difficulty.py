"""How hard a puzzle is, in bits, and the rating that it starts with."""

from functools import cache
from math import log2

from bot.solver.puzzles.model import Aim, cards_in_play
from bot.solver.puzzles.solutions import Fork

# Penguin's medians for "Win in N", smoothed.
TYPICAL_BITS = {3: 7.0, 4: 10.0, 5: 12.0, 6: 15.0, 7: 17.5, 8: 20.0, 9: 22.0, 10: 24.0}
_BITS_A_DEVIATION = 6.0
_USUAL_CARDS, _CARDS_A_BIT = 30, 4


def difficulty(root: Fork, aim: Aim) -> float:
    """The odds against a guesser who likes each move half as much as a more natural one.

    A fuller table takes longer to read, so its cards count too.
    A single move is soon guessed, so saving the game adds how far one must look to rule out
    the most stubborn losing move.
    """
    bits = -log2(_chance(root))
    bits += (cards_in_play(root.choices[0].step.before) - _USUAL_CARDS) / _CARDS_A_BIT
    if aim is Aim.KEEP_THE_WIN:
        bits += log2(1 + max(choice.proof.work for choice in root.failing))
    return round(bits, 2)


def starting_rating(bits: float, *, mean: float, deviation: float) -> float:
    """A rating on the scale where new members start at `mean`, give or take `deviation`."""
    return mean + deviation * (bits - TYPICAL_BITS[5]) / _BITS_A_DEVIATION


def _chance(root: Fork) -> float:
    @cache
    def chance(fork: Fork | None) -> float:
        if fork is None:
            return 1.0
        free = [choice for choice in fork.choices if not choice.step.move.cost]
        if free and all(choice.works for choice in free):  # nothing to think about
            return chance(fork.onward.get(free[0].step.move))
        solved = sum(
            0.5**choice.oddness * chance(fork.onward.get(choice.step.move))
            for choice in fork.working
        )
        return solved / sum(0.5**choice.oddness for choice in fork.choices)

    return chance(root)
