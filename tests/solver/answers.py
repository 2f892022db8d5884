"""Reference answers, found by other solvers, and a check of a line that trusts only the engine."""

from pathlib import Path

from bot.engine import rules
from bot.engine.position import Position
from bot.solver.results import Solution

EXCERPT = Path(__file__).with_name("reference")
# Paul and Helmert, "Optimal Solitaire Game Solutions using A* Search and Deadlock Analysis" (SoCS
# 2016), less the 52 moves home. They move one card at a time, so par is never higher.
FREECELL_OPTIMA = dict(enumerate((30, 21, 18, 27, 33, 23, 24, 22, 29, 28), 1))


def _rows(file: Path) -> list[list[str]]:
    return [line.split("\t") for line in file.read_text().splitlines()[1:]]


def pars(game: str, folder: Path = EXCERPT) -> dict[int, int]:
    return {int(deal): int(par) for name, deal, par in _rows(folder / "par.tsv") if name == game}


def unwinnable(game: str, folder: Path = EXCERPT) -> set[int]:
    return {int(deal) for name, deal in _rows(folder / "unwinnable.tsv") if name == game}


def penguin_cells(folder: Path = EXCERPT) -> dict[int, int]:
    return {int(deal): int(cells) for deal, cells in _rows(folder / "penguin-fewest-cells.tsv")}


def wins(position: Position, solution: Solution) -> bool:
    for step in solution.line:
        position = rules.play(position, step.move).after
    return position.won
