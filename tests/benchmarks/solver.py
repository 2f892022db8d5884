"""The solver on one core, beside Freecell Solver if its library is installed.

python -m tests.benchmarks.solver [--only PART] [--reference FOLDER] [--release PATH] [--deals N]

Every answer is checked against the reference: the tests' excerpt, or a folder with all of it.
Par and reviews are timed in turns with the checkout at PATH, if there is one.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from contextlib import ExitStack, closing
from itertools import islice
from pathlib import Path
from statistics import mean, quantiles
from time import perf_counter

from bot.engine import rules
from bot.engine.deals import deal
from bot.engine.options import legal_moves
from bot.engine.variants import PENGUIN, VARIANTS
from bot.solver import search
from bot.solver.budgets import DEEP
from bot.solver.difficulty import rate
from bot.solver.results import Difficulty, Verdict
from tests.benchmarks.freecell_solver import LIBRARY, FreecellSolver
from tests.benchmarks.solver_process import SolverProcess
from tests.solver import answers

FREECELL = VARIANTS["freecell"]
ROOT = Path(__file__).parents[2]
REVIEWED_MOVES, REVIEWED_GAMES = 40, 20
TURN = 50  # deals


def spread(seconds):
    p99 = quantiles(seconds, n=100, method="inclusive")[-1]
    return f"mean {mean(seconds) * 1e3:.1f} ms, p99 {p99 * 1e3:.0f}, most {max(seconds) * 1e3:.0f}"


def first_win(options):
    reference = options.reference
    print("First win or proof of loss, mean search time")
    runs = [(PENGUIN, 32_000), *((variant, 1000) for variant in VARIANTS.values())]
    for variant, last in runs:
        ours, theirs, verdicts = [], [], defaultdict(set)
        peer = FreecellSolver(variant.id) if LIBRARY else None
        # In turns, so that a slow spell of the machine falls on both.
        for first in range(1, last, TURN):
            positions = {number: deal(variant, number) for number in range(first, first + TURN)}
            for number, position in positions.items():
                solution = search.solve(position, DEEP)
                ours.append(solution.seconds)
                verdicts[solution.verdict].add(number)
            theirs += [peer.solve(position)[1] for position in positions.values() if peer]
        lost = {number for number in answers.unwinnable(variant.id, reference) if number <= last}
        assert lost <= verdicts[Verdict.UNWINNABLE] and not verdicts[Verdict.UNKNOWN]
        if reference != answers.EXCERPT:
            listed = range(last + 1 if variant in (PENGUIN, FREECELL) else 501)
            assert lost == verdicts[Verdict.UNWINNABLE].intersection(listed)
        line = f"  {variant.name:16} 1–{last:<6,} {mean(ours) * 1e3:.3f} ms"
        if peer:
            peer.close()
            line += f", theirs {mean(theirs) * 1e3:.3f} ms, ratio {mean(ours) / mean(theirs):.2f}"
        print(f"{line}; {len(verdicts[Verdict.UNWINNABLE])} unwinnable")


def _in_turns(title, questions, release):
    """Prints the times of this checkout and of the release, and returns this one's answers."""
    with ExitStack() as stack:
        checkouts = filter(None, (ROOT, release))
        solvers = [stack.enter_context(closing(SolverProcess(path))) for path in checkouts]
        turns = [[solver.ask(positions) for solver in solvers] for positions in questions]
    sides = list(zip(*turns, strict=True))
    for name, side in zip((title, "  the release"), sides, strict=False):
        won = [
            proved
            for one in side
            for score, proved in zip(one.scores, one.proved, strict=True)
            if score is not None
        ]
        ratio = sum(one.seconds for one in sides[0]) / sum(one.seconds for one in side)
        ours = f"; we take {ratio:.2f} as long" if side is not sides[0] else ""
        print(f"  {name:24} {spread([one.seconds for one in side])}; {mean(won):.1%} exact{ours}")
    return sides[0]


def par(options):
    print("Par, on the bot's budget")
    for variant in VARIANTS.values():
        numbers = range(1, 501 if variant is PENGUIN else 101)
        deals = ([deal(variant, number)] for number in numbers)
        found = _in_turns(f"{variant.name} 1–{numbers[-1]}", deals, options.release)
        expected = answers.pars(variant.id, options.reference)
        for number, one in zip(numbers, found, strict=True):
            assert number not in expected or not one.proved[0] or one.scores == [expected[number]]


def freecell(options):
    """A line for every 20 deals, so a run that is stopped has still measured a fair sample."""
    positions = {number: deal(FREECELL, number) for number in range(1, options.deals + 1)}
    quick = {number: search.shortest(position) for number, position in positions.items()}
    print(
        f"FreeCell 1–{options.deals}, on the bot's budget:"
        f" {mean(one.shortest for one in quick.values()):.1%} proved,"
        f" mean score {mean(one.score for one in quick.values()):.2f},"
        f" {spread([one.seconds for one in quick.values()])}"
    )
    seconds, over_par = [], []
    for number, position in positions.items():
        deep = search.shortest(position, DEEP)
        assert quick[number].at_least <= deep.score and deep.at_least <= quick[number].score
        if published := answers.FREECELL_OPTIMA.get(number):
            assert deep.at_least <= published
            print(f"  Deal {number}: {deep.at_least} to {deep.score}, published {published}")
        seconds.append(deep.seconds)
        over_par += [quick[number].score - deep.score] if deep.shortest else []
        if number % 20 == 0 or number == options.deals:
            print(
                f"  1–{number}, on the command line's: {len(over_par) / number:.1%} proved,"
                f" where the bot is {mean(over_par):.2f} over par; {spread(seconds)}"
            )


def _careless_game(variant, number):
    """A win with random slips that keep it winnable, until it is 40 moves long."""
    chance, line = random.Random(number), [deal(variant, number)]
    plan = list(search.shortest(line[0]).line)
    while plan:
        if len(line) + len(plan) <= REVIEWED_MOVES and chance.random() < 0.5:
            slip = rules.play(line[-1], chance.choice(legal_moves(line[-1])))
            if (rest := search.shortest(slip.after)).line:
                plan = [slip, *rest.line]
        line.append(plan.pop(0).after)
    return line


def review(options):
    print(f"Review of a game of {REVIEWED_MOVES} moves or more, {REVIEWED_GAMES} games")
    for variant in VARIANTS.values():
        lines = (_careless_game(variant, number) for number in range(1, 1000))
        long_enough = (line for line in lines if len(line) > REVIEWED_MOVES)
        _in_turns(variant.name, islice(long_enough, REVIEWED_GAMES), options.release)


def difficulty(_):
    print("Difficulty of deals 1–1,000: share, and mean par of the first 30 at each level")
    for variant in VARIANTS.values():
        levels = {number: rate(variant, number) for number in range(1, 1001)}
        shares, parts = Counter(levels.values()), []
        for level in Difficulty:
            numbers = [number for number in levels if levels[number] is level][:30]
            pars = [search.shortest(deal(variant, number)).score for number in numbers]
            parts.append(f"{level} {shares[level] / 10}% ({mean(pars or [0]):.1f})")
        print(f"  {variant.name:16} {', '.join(parts)}, none {shares[None] / 10}%")


_START = "from bot.solver import search; search.warm_up()"
_MEMORY = f"""{_START}
from resource import RUSAGE_SELF, getrusage
from bot.engine.deals import deal
from bot.engine.variants import VARIANTS
from bot.solver import budgets
before = getrusage(RUSAGE_SELF).ru_maxrss
for budget in (budgets.QUICK, budgets.DEEP):
    search.shortest(deal(VARIANTS["freecell"], 1), budget)
    used = (getrusage(RUSAGE_SELF).ru_maxrss - before) / 1024
    print(f"Memory of a search on a budget of {{budget.megabytes}} MB: {{used:.0f}} MB")
"""


def process(_):
    with tempfile.TemporaryDirectory() as cache:
        environment = {**os.environ, "NUMBA_CACHE_DIR": cache}
        for name in ("first start", "later start"):
            started = perf_counter()
            subprocess.run([sys.executable, "-c", _START], env=environment, check=True)
            print(f"Ready to search, {name}: {perf_counter() - started:.1f} s", flush=True)
        subprocess.run([sys.executable, "-c", _MEMORY], env=environment, check=True)


PARTS = {part.__name__: part for part in (process, first_win, par, review, freecell, difficulty)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS)
    parser.add_argument("--reference", type=Path, default=answers.EXCERPT)
    parser.add_argument("--release", type=Path, help="a checkout, to compare par and reviews with")
    parser.add_argument("--deals", type=int, default=200, help="how many FreeCell deals to prove")
    options = parser.parse_args()
    search.warm_up()
    for part in [PARTS[options.only]] if options.only else PARTS.values():
        part(options)
