"""The one way in which generating and judging ask the solver, so that both get the same answers."""

from collections.abc import Generator, Hashable
from typing import NamedTuple, TypeAlias, TypeVar

from bot.engine.comparing import layout_of
from bot.engine.position import Position
from bot.solver.budgets import QUICK, Budget
from bot.solver.inquiry import Inquiry
from bot.solver.puzzles.model import Unproved
from bot.solver.results import Verdict
from bot.solver.workspace import Workspace

_Result = TypeVar("_Result")

# Work that pauses before each search, so that its caller can stop and go on later.
Task: TypeAlias = Generator[None, None, _Result]

AT_A_GLANCE = Budget(QUICK.megabytes, work=500_000)  # for each answer about a stock puzzle


def finish(task: Task[_Result]) -> _Result:
    while True:
        try:
            next(task)
        except StopIteration as end:
            result: _Result = end.value
            return result


class Proof(NamedTuple):
    winnable: bool
    needs: int | None  # the fewest counted moves that win, if that was asked
    work: int


class Prover:
    """Proves things of one game's positions, and remembers them.

    A patient prover begins with the very searches that a hasty one makes, and searches are
    repeatable. So whatever was proved while generating a puzzle is proved again in judging it.
    """

    def __init__(self, *, patient: bool) -> None:
        first = AT_A_GLANCE.work
        self._allowances = (first, QUICK.work - first) if patient else (first,)
        self._proofs: dict[tuple[Hashable, bool], Proof] = {}

    def prove(self, position: Position, *, counting: bool) -> Task[Proof]:
        """Whether the position can be won and, if `counting`, in how few moves."""
        question = layout_of(position), counting
        if question not in self._proofs:
            yield
            self._proofs[question] = self._search(position, counting)
        return self._proofs[question]

    def _search(self, position: Position, counting: bool) -> Proof:
        # Fresh tables each time, so that a generator holds none between its slices.
        inquiry = Inquiry(position, Workspace(QUICK.megabytes))
        for work in self._allowances:
            limit = inquiry.work + work
            inquiry.decide(work)
            if inquiry.verdict is Verdict.UNWINNABLE:
                return Proof(False, None, inquiry.work)
            if inquiry.verdict is Verdict.WINNABLE:
                if not counting:
                    return Proof(True, None, inquiry.work)
                inquiry.shorten(max(0, limit - inquiry.work))
                if inquiry.settled:
                    return Proof(True, inquiry.best, inquiry.work)
        raise Unproved
