"""`penguin solve`: verdicts, winning lines and par for any number of deals."""

import gc
import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

import click

from bot.cli.board_file import load_board
from bot.cli.deal_options import (
    board_option,
    cells_option,
    deal_ranges,
    game_option,
    plain_refusals,
    whole_number,
)
from bot.cli.workers import in_batches, map_in_workers
from bot.engine.deals import deal
from bot.engine.position import Position
from bot.engine.variants import VARIANTS, Variant
from bot.solver.results import Solution, Verdict

MOST_JOBS = 256
INTERRUPTED = 130  # as a shell reports Ctrl-C
_ERASE_LINE = "\r\x1b[K"
_QUICK_DEALS_A_TASK = 100  # handing over one would take as long as solving it


@click.command()
@click.argument("deals", nargs=-1, metavar="[DEALS]...")
@board_option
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
    deals: tuple[str, ...],
    board: str | None,
    variant: Variant,
    cells: int | None,
    par: bool,
    jobs: int,
    as_json: bool,
) -> None:
    """Find out whether deals can be won. DEALS are numbers and ranges: 1-8000 8602."""
    starts: Iterator[int | Position]
    if board is None:
        ranges = deal_ranges(deals)
        with plain_refusals():
            deal(variant, ranges[0].start, cells)  # refuses bad cells before the solver is loaded
        starts, total = chain(*ranges), sum(map(len, ranges))
    elif deals:
        raise click.ClickException("Give either deals or --board.")
    else:
        starts, total = iter([load_board(board, variant, cells)]), 1

    question, tally = Question(variant.id, cells, par, as_json, with_line=total == 1), _Tally()
    tasks = in_batches(starts, 1 if par else min(_QUICK_DEALS_A_TASK, total // (jobs * 8) + 1))
    try:
        load_solver()  # before the workers start, or each would compile it
        with closing(map_in_workers(question.ask, tasks, min(jobs, total), load_solver)) as done:
            _report(chain.from_iterable(done), total, tally)
    except KeyboardInterrupt:
        if tally.deals:
            click.echo(f"Stopped after {tally}", err=True)
        sys.exit(INTERRUPTED)
    click.echo(tally, err=as_json)


def load_solver() -> None:
    from bot.solver import search  # numba takes a second to load

    wait = "Compiling the solver: the first start takes up to 30 seconds."
    search.warm_up(lambda: click.echo(wait, err=True))
    gc.freeze()  # or every full collection, and the one at exit, would walk all of numba
    gc.set_threshold(100_000)  # a line's steps hold no cycles, and are freed once it is spelled


class Answer(NamedTuple):
    """What a worker sends back. A whole solution would take longer to send than to find."""

    text: str
    verdict: Verdict
    par: int | None
    seconds: float


class Question(NamedTuple):
    game: str  # its id, since a copy of a variant is another variant
    cells: int | None
    par: bool
    as_json: bool
    with_line: bool

    def ask(self, starts: list[int | Position]) -> list[Answer]:
        """About each of these deals, or boards."""
        from bot.solver import budgets, search

        find, variant = search.shortest if self.par else search.solve, VARIANTS[self.game]
        return [
            self.answer(start, find(deal(variant, start, self.cells), budgets.DEEP))
            if isinstance(start, int)
            else self.answer(None, find(start, budgets.DEEP))
            for start in starts
        ]

    def answer(self, number: int | None, solution: Solution) -> Answer:
        par = solution.score if self.par and solution.shortest else None
        if self.as_json:
            record = {
                "deal": number,
                "verdict": solution.verdict.value,
                **({"par": par} if self.par else {}),
                "line": [move.text for step in solution.line for move in step.moves],
                "seconds": round(solution.seconds, 7),
            }
            text = json.dumps(record)
        else:
            text = f"{f'Deal {number}' if number else 'Board'}: {_outcome(solution, self.par)}"
            if self.with_line and solution.line:
                text += "\n" + ", ".join(step.move.text for step in solution.line)
        return Answer(text, solution.verdict, par, solution.seconds)


def _outcome(solution: Solution, par: bool) -> str:
    if solution.verdict is Verdict.UNKNOWN:
        return "unknown (the search ran out of budget)"
    if solution.verdict is Verdict.UNWINNABLE:
        return "unwinnable"
    if not par:
        return f"winnable in {solution.score} moves"
    return f"winnable, {'par' if solution.shortest else 'best known'} {solution.score}"


@dataclass
class _Tally:
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    seconds: float = 0.0
    pars: int = 0
    sum_of_pars: int = 0

    @property
    def deals(self) -> int:
        return self.verdicts.total()

    def add(self, answer: Answer) -> None:
        self.verdicts[answer.verdict] += 1
        self.seconds += answer.seconds
        if answer.par is not None:
            self.pars += 1
            self.sum_of_pars += answer.par

    def __str__(self) -> str:
        counts = ", ".join(f"{self.verdicts[verdict]:,} {verdict}" for verdict in Verdict)
        text = f"{self.deals:,} deal{'' if self.deals == 1 else 's'}: {counts}."
        if self.pars:
            text += f" Par proved for {self.pars:,}, mean {self.sum_of_pars / self.pars:.1f}."
        return f"{text} Mean search time {self.seconds / self.deals * 1000:,.2f} ms."


def _report(answers: Iterable[Answer], total: int, tally: _Tally) -> None:
    has_bar = total > 1 and sys.stderr.isatty()
    with click.progressbar(
        length=total, label="Solving", show_pos=True, file=sys.stderr, hidden=not has_bar
    ) as bar:
        for answer in answers:
            if has_bar and sys.stdout.isatty():
                click.echo(_ERASE_LINE, nl=False, err=True)
            click.echo(answer.text)
            tally.add(answer)
            bar.update(1)
