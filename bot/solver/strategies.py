"""The weights that make one search greedy, or A*, and the order in which to try them."""

from typing import NamedTuple

from bot.engine.variants import Build, Variant
from bot.solver.kernel.estimates import Weights


class Attempt(NamedTuple):
    weights: Weights
    share: float  # of the work allowed


_GREEDY = Weights(0, 3, 2, 1, 2, 1, 3, 2)

_FIRST_WIN = {
    Build.IN_SUIT: (Attempt(_GREEDY, 1),),
    Build.ALTERNATING_COLOURS: (Attempt(_GREEDY, 1),),
}

# A*, with ties going to the position nearer to a win.
_EXACT = Weights(score=32, bound=33)

SHORTENING = (
    Attempt(Weights(score=4, bound=6, stacked=1, misplaced=1, cells=2), 0.005),
    Attempt(_EXACT, 0.6),
    Attempt(Weights(score=4, bound=6, stacked=1, misplaced=1, cells=2), 0.395),
)


def first_win(variant: Variant) -> tuple[Attempt, ...]:
    return _FIRST_WIN[variant.build]
