"""The solver's questions. All are thread-safe, and release the GIL while they search."""

from collections.abc import Callable

from bot.engine.deals import deal
from bot.engine.position import Position
from bot.engine.variants import PENGUIN
from bot.solver.assessment import assess
from bot.solver.budgets import QUICK, Budget
from bot.solver.compiler import announcing
from bot.solver.inquiry import Inquiry
from bot.solver.results import Solution, Verdict
from bot.solver.workspace import Workspace

__all__ = ["assess", "shortest", "solve", "warm_up"]


def warm_up(on_compiling: Callable[[], object] = lambda: None) -> None:
    """Compile the search, or load it. All games and questions share the one compiled function."""
    with announcing(on_compiling):
        solve(deal(PENGUIN, 1))


def solve(position: Position, budget: Budget = QUICK) -> Solution:
    """The first win found, or proof that there is none."""
    inquiry = Inquiry(position, Workspace(budget.megabytes))
    inquiry.decide(budget.work)
    return inquiry.solution()


def shortest(position: Position, budget: Budget = QUICK) -> Solution:
    """The verdict of `solve`, with the best win found. `Solution.shortest` says if it is par."""
    inquiry = Inquiry(position, Workspace(budget.megabytes))
    inquiry.decide(budget.work)
    if inquiry.verdict is Verdict.WINNABLE:
        inquiry.shorten(budget.work - inquiry.work)
    return inquiry.solution()
