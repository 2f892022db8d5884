"""How hard a deal is, from measurements."""

from bot.engine.deals import deal
from bot.engine.variants import Variant
from bot.solver.budgets import QUICK, Budget
from bot.solver.inquiry import Inquiry
from bot.solver.results import Difficulty, Verdict
from bot.solver.workspace import Workspace


def fewest_cells(variant: Variant, deal_number: int, budget: Budget = QUICK) -> int | None:
    """The fewest cells that win the deal. None if none do, or if the budget cannot tell."""
    workspace = Workspace(budget.megabytes)
    # Upwards, because a loss with few cells is quick to prove.
    for cells in range(variant.dealt_to_cells, variant.cells + 1):
        inquiry = Inquiry(deal(variant, deal_number, cells), workspace)
        inquiry.decide(budget.work)
        if inquiry.verdict is not Verdict.UNWINNABLE:
            return cells if inquiry.verdict is Verdict.WINNABLE else None
    return None


def rate(variant: Variant, deal_number: int, budget: Budget = QUICK) -> Difficulty | None:
    """None unless the deal is proved winnable."""
    cells = fewest_cells(variant, deal_number, budget)
    if cells is None:
        return None
    return list(Difficulty)[max(0, 3 - (variant.cells - cells))]
