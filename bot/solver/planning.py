"""Which search to make next for par: a beam for a shorter win, or a proof that there is none.

A proof that no win scores under a limit costs about three times as much for each move that the
limit rises. So cheap proofs at low limits forecast the whole one, which says how much a better win
is worth looking for, and whether the proof is worth starting.
"""

from typing import NamedTuple

from bot.solver.kernel.best_first import Goal
from bot.solver.kernel.estimates import Weights
from bot.solver.strategies import A_STAR, BEAMS, PROOF
from bot.solver.workspace import Outcome

# Most positions of the games built in suit are settled before a full table would have paid.
_OPENING_WIDTH, _OPENING_WORK, _OPENING_ENTRIES = 60, 80_000, 1 << 16
_ALL_ENTRIES = 1 << 30

_GROWTH, _SLOW_GROWTH = 3, 1.8
_WIDENING = 2.5
_WORK_A_WIDTH = 300
# Shares of the stake, which is the forecast or else the work that is left.
_FOR_A_FORECAST, _FOR_A_BEAM = 1 / 15, 1 / 7
# The forecast may be too high, and the best win may be too long. These are times the work left.
_WORTH_TRYING, _WORTH_APPROACHING = 1.5, 2


class Attempt(NamedTuple):
    weights: Weights
    goal: Goal
    entries: int = _ALL_ENTRIES


class Plan:
    def __init__(self) -> None:
        self._beams = 0
        self._proofs = 0
        self._last_proof = 0.0  # the work that it took to prove the present bound
        self._levelling_off = False  # as proofs do where there are few positions to reach

    def next_attempt(self, at_least: int, best: int, left: int) -> Attempt | None:
        """None if nothing that fits in the work left is likely to help."""
        if not self._beams:
            return Attempt(BEAMS[0], Goal(best, at_least, left, _OPENING_WIDTH), _OPENING_ENTRIES)
        if not self._proofs:
            goal = Goal(best, at_least, min(left, _OPENING_WORK))
            return Attempt(A_STAR, goal, _OPENING_ENTRIES)

        next_proof = self._last_proof * _GROWTH
        forecast = self._last_proof * _GROWTH ** min(best - at_least, 30)
        stake = min(forecast, left)
        one_higher = Attempt(PROOF, Goal(at_least + 1, at_least, left))
        if next_proof <= _FOR_A_FORECAST * stake:
            return one_higher
        width = int(_OPENING_WIDTH * _WIDENING**self._beams)
        if _WORK_A_WIDTH * width <= _FOR_A_BEAM * stake:
            return Attempt(BEAMS[self._beams % len(BEAMS)], Goal(best, at_least, left, width))
        if next_proof > left:
            return None
        if forecast <= _WORTH_TRYING * left or self._levelling_off:
            return Attempt(PROOF, Goal(best, at_least, left))
        return one_higher if forecast <= _WORTH_APPROACHING * left else None

    def record(self, attempt: Attempt, outcome: Outcome) -> None:
        if attempt.weights in BEAMS:
            self._beams += outcome.work < attempt.goal.work  # one that was cut short found nothing
            return
        self._proofs += 1
        if self._proofs > 1:
            failed = outcome.at_least < attempt.goal.under
            self._levelling_off = not failed and outcome.work < _SLOW_GROWTH * self._last_proof
            self._last_proof = attempt.goal.work if failed else outcome.work
