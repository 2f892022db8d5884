"""`penguin solve`: verdicts, winning lines and par for any number of deals."""

import gc
import json
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain

import click

from bot.cli.deal_options import (
    cells_option,
    deal_ranges,
    game_option,
    plain_refusals,
    whole_number,
)
from bot.cli.in_order import map_in_order
from bot.engine.deals import deal
from bot.engine.position import Position
from bot.engine.variants import Variant
from bot.solver.results import Solution, Verdict

MOST_JOBS = 256
INTERRUPTED = 130  # as a shell reports Ctrl-C
_ERASE_LINE = "\r\x1b[K"


@click.command()
@click.argument("deals", nargs=-1, metavar="DEALS...")
@game_option
@cells_option
@click.option("--par", is_flag=True, help="Look for the shortest win, and prove it if possible.")
@click.option(
    "--jobs",
    callback=whole_number(1, MOST_JOBS),
    default="1",
    metavar="N",
    help="Search this many deals at once. Each search may use up to 256 MB.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each deal.")
def solve(
    deals: tuple[str, ...], variant: Variant, cells: int | None, par: bool, jobs: int, as_json: bool
) -> None:
    """Find out whether deals can be won. DEALS are numbers and ranges: 1-8000 8602."""
    ranges = deal_ranges(deals)
    with plain_refusals():
        deal(variant, ranges[0].start, cells)  # refuses bad cells before the solver is loaded
    total = sum(map(len, ranges))
    tally = _Tally()
    try:
        search = _ready_search(par)

        def solved(number: int) -> tuple[int, Solution]:
            return number, search(deal(variant, number, cells))

        with closing(map_in_order(solved, chain(*ranges), min(jobs, total))) as results:
            _report(results, total, tally, par=par, as_json=as_json)
    except KeyboardInterrupt:
        if tally.deals:
            click.echo(f"Stopped after {tally}", err=True)
        sys.exit(INTERRUPTED)
    click.echo(tally, err=as_json)


def _ready_search(par: bool) -> Callable[[Position], Solution]:
    from bot.solver import budgets, search  # numba takes a second to load

    if not search.is_compiled():
        click.echo("Compiling the solver: the first start takes up to 30 seconds.", err=True)
    search.warm_up()
    gc.freeze()  # or every full collection, and the one at exit, would walk all of numba
    gc.set_threshold(100_000)  # a line's steps hold no cycles, and are freed once it is printed
    find = search.shortest if par else search.solve
    return lambda position: find(position, budgets.DEEP)


@dataclass
class _Tally:
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    seconds: float = 0.0
    pars: int = 0
    sum_of_pars: int = 0

    @property
    def deals(self) -> int:
        return self.verdicts.total()

    def add(self, solution: Solution, par: int | None) -> None:
        self.verdicts[solution.verdict] += 1
        self.seconds += solution.seconds
        if par is not None:
            self.pars += 1
            self.sum_of_pars += par

    def __str__(self) -> str:
        counts = ", ".join(f"{self.verdicts[verdict]:,} {verdict}" for verdict in Verdict)
        text = f"{self.deals:,} deal{'' if self.deals == 1 else 's'}: {counts}."
        if self.pars:
            text += f" Par proved for {self.pars:,}, mean {self.sum_of_pars / self.pars:.1f}."
        return f"{text} Mean search time {self.seconds / self.deals * 1000:,.2f} ms."


def _report(
    results: Iterable[tuple[int, Solution]], total: int, tally: _Tally, *, par: bool, as_json: bool
) -> None:
    has_bar = total > 1 and sys.stderr.isatty()
    with click.progressbar(
        length=total, label="Solving", show_pos=True, file=sys.stderr, hidden=not has_bar
    ) as bar:
        for number, solution in results:
            if has_bar and sys.stdout.isatty():
                click.echo(_ERASE_LINE, nl=False, err=True)
            if as_json:
                click.echo(json.dumps(_record(number, solution, par)))
            else:
                click.echo(f"Deal {number}: {_outcome(solution, par)}")
                if total == 1 and solution.line:
                    click.echo(", ".join(step.move.text for step in solution.line))
            tally.add(solution, _par_of(solution) if par else None)
            bar.update(1)


def _par_of(solution: Solution) -> int | None:
    return solution.score if solution.shortest else None


def _record(number: int, solution: Solution, par: bool) -> dict[str, object]:
    return {
        "deal": number,
        "verdict": solution.verdict.value,
        **({"par": _par_of(solution)} if par else {}),
        "line": [move.text for step in solution.line for move in step.moves],
        "seconds": round(solution.seconds, 7),
    }


def _outcome(solution: Solution, par: bool) -> str:
    if solution.verdict is Verdict.UNKNOWN:
        return "unknown (the search ran out of budget)"
    if solution.verdict is Verdict.UNWINNABLE:
        return "unwinnable"
    if not par:
        return f"winnable in {solution.score} moves"
    return f"winnable, {'par' if solution.shortest else 'best known'} {solution.score}"
