"""Picking a deal as asked. Work is counted, not timed, so a busy machine finds as much."""

from collections.abc import Iterable, Iterator
from itertools import islice

from bot.engine.deals import deal
from bot.engine.variants import Variant
from bot.solver.budgets import Budget
from bot.solver.difficulty import cells_needed, rate
from bot.solver.inquiry import Inquiry
from bot.solver.results import Difficulty, Verdict
from bot.solver.workspace import Workspace

MOST_DEALS = 4000  # one FreeCell deal in 500 can be won with no cells
MOST_RATED = 200  # one deal in ten is of the rarest level
_FOR_EACH_DEAL = Budget(megabytes=32, work=1_000_000)
_FOR_ALL_DEALS = 10_000_000


def _winnable(variant: Variant, cells: int | None, numbers: Iterable[int]) -> Iterator[int]:
    workspace, spent = Workspace(_FOR_EACH_DEAL.megabytes), 0
    for number in islice(numbers, MOST_DEALS):
        inquiry = Inquiry(deal(variant, number, cells), workspace)
        inquiry.decide(_FOR_EACH_DEAL.work)
        if inquiry.verdict is Verdict.WINNABLE and inquiry.line:  # which the engine has replayed
            yield number
        if (spent := spent + inquiry.work) > _FOR_ALL_DEALS:
            return


def first_matching(
    variant: Variant, cells: int | None, level: Difficulty | None, numbers: Iterable[int]
) -> int | None:
    """The first of these deals that is proved winnable with those cells, and is of that level."""
    if level and cells is not None and cells < cells_needed(variant, level):
        return None
    candidates = islice(_winnable(variant, cells, numbers), MOST_RATED)
    return next((one for one in candidates if not level or rate(variant, one) is level), None)
