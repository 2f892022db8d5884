"""The weights that make one search greedy, a beam or a proof."""

from typing import NamedTuple

from bot.engine.variants import Build
from bot.solver.kernel.estimates import Weights


class Probe(NamedTuple):
    weights: Weights
    work: int


_THE_REST = 1 << 62

# A deal that traps one set of weights is usually easy for another, so short probes come first.
# They are found by tests/benchmarks/tuning.py. Any of them proves a loss if it runs dry.
FIRST_WIN = {
    Build.IN_SUIT: (
        Probe(Weights(1, 7, 11, 0, 1, 2, 6, 4), 400),
        Probe(Weights(4, 5, 1, 9, 2, 5, 7, 2), 400),
        Probe(Weights(2, 0, 8, 8, 0, 1, 11, 7), 800),
        Probe(Weights(2, 5, 7, 2, 2, 0, 8, 0), 1500),
        Probe(Weights(0, 3, 10, 11, 8, 2, 7, 6), 3000),
        Probe(Weights(5, 4, 11, 12, 2, 0, 16, 5), 6000),
        Probe(Weights(1, 3, 2, 0, 2, 1, 2, 0), 20_000),
        Probe(Weights(2, 3, 2, 5, 0, 0, 8, 3), 20_000),
        Probe(Weights(4, 0, 8, 4, 1, 3, 8, 1), _THE_REST),
    ),
    Build.ALTERNATING_COLOURS: (
        Probe(Weights(3, 0, 9, 3, 4, 2, 9, 5), 1500),
        Probe(Weights(4, 4, 6, 6, 2, 4, 9, 5), 1500),
        Probe(Weights(5, 5, 8, 7, 0, 2, 9, 8), 3000),
        Probe(Weights(5, 0, 3, 10, 1, 2, 12, 8), 3000),
        Probe(Weights(5, 0, 9, 3, 9, 5, 11, 11), 6000),
        Probe(Weights(3, 0, 2, 5, 2, 1, 6, 5), 20_000),
        Probe(Weights(2, 2, 3, 0, 5, 0, 4, 3), 20_000),
        Probe(Weights(5, 5, 8, 7, 0, 2, 9, 8), _THE_REST),
    ),
}

# A beam goes through the scores in order, keeping the positions that look best at each. One that
# is misled is seldom cured by width alone, so each wider beam takes the next of these.
BEAMS = (
    Weights(64, 14, 2, 4, 0, 0, 8, 12),
    Weights(64, 12, 2, 7, 2, 2, 4, 8),
    Weights(64, 4, 3, 4, 0, 0, 6, 6),
    Weights(64, 12, 6, 5, 4, 3, 5, 6),
)

# Ties go to the position nearer to a win.
A_STAR = Weights(score=32, bound=33)

# A long proof has to visit every position under its limit, so it takes them in the order that
# needs least memory. Cards never come back from home: what lies behind can be forgotten.
PROOF = Weights(score=1, home=64)
