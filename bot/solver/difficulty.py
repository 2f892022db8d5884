"""How hard a deal is: two measurements, ranked among the same game's other deals."""

from bisect import bisect_right
from functools import cache
from typing import NamedTuple

from bot.engine.deals import deal
from bot.engine.variants import Variant
from bot.solver.budgets import Budget
from bot.solver.inquiry import Inquiry
from bot.solver.results import Difficulty, Verdict
from bot.solver.workspace import Workspace

_FOR_EACH_CELL = Budget(megabytes=8, work=200_000)
_FOR_A_SHORT_WIN = 50_000
_YARDSTICK = range(1, 101)  # deals
_LEVELS_BEGIN = (0.3, 0.65, 0.9)  # medium, hard and expert, as shares of the yardstick


class Hardness(NamedTuple):
    cells: int
    moves: int


def fewest_cells(variant: Variant, deal_number: int) -> int | None:
    """The fewest cells with which a win is found by a small search, if any."""
    workspace = Workspace(_FOR_EACH_CELL.megabytes)
    # Upwards, because a loss with few cells is quick to prove.
    for cells in range(variant.dealt_to_cells, variant.cells + 1):
        inquiry = Inquiry(deal(variant, deal_number, cells), workspace)
        inquiry.decide(_FOR_EACH_CELL.work)
        if inquiry.verdict is Verdict.WINNABLE:
            return cells
    return None


def hardness(variant: Variant, deal_number: int) -> Hardness | None:
    cells = fewest_cells(variant, deal_number)
    if cells is None:
        return None
    inquiry = Inquiry(deal(variant, deal_number), Workspace(_FOR_EACH_CELL.megabytes))
    inquiry.decide(_FOR_EACH_CELL.work)
    inquiry.shorten(_FOR_A_SHORT_WIN)
    return Hardness(cells, inquiry.best)


@cache
def thresholds(variant: Variant) -> list[Hardness]:
    """Measured on first use, so that a new game needs no tuning."""
    ranked = sorted(filter(None, (hardness(variant, number) for number in _YARDSTICK)))
    return [ranked[int(share * len(ranked))] for share in _LEVELS_BEGIN]


def cells_needed(variant: Variant, level: Difficulty) -> int:
    """A deal that can be won with fewer cells than this is of an easier level."""
    rank = list(Difficulty).index(level)
    return thresholds(variant)[rank - 1].cells if rank else 0


def rate(variant: Variant, deal_number: int) -> Difficulty | None:
    """None unless the deal is proved winnable."""
    measured = hardness(variant, deal_number)
    return list(Difficulty)[bisect_right(thresholds(variant), measured)] if measured else None
