"""The solver on one core, beside Freecell Solver if its library is installed.

python -m tests.benchmarks.solver [--only PART] [--reference FOLDER]

Every answer is checked against the reference: the tests' excerpt, or a folder with all of it.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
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
from tests.solver import answers

FREECELL = VARIANTS["freecell"]
REVIEWED_MOVES = 40
TURN = 50  # deals


def spread(seconds):
    p99 = quantiles(seconds, n=100, method="inclusive")[-1]
    return f"mean {mean(seconds) * 1e3:.1f} ms, p99 {p99 * 1e3:.0f}, most {max(seconds) * 1e3:.0f}"


def first_win(reference):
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


def par(reference):
    print("Par, on the bot's budget")
    for variant in VARIANTS.values():
        if not (expected := answers.pars(variant.id, reference)):
            continue
        last = 500 if variant is PENGUIN else 100
        found = {number: search.shortest(deal(variant, number)) for number in range(1, last + 1)}
        proved = {number: one.score for number, one in found.items() if one.shortest}
        assert all(proved[number] == expected[number] for number in proved.keys() & expected)
        unproved = sum(bool(one.line) and not one.shortest for one in found.values())
        print(
            f"  {variant.name:16} 1–{last} {spread([one.seconds for one in found.values()])};"
            f" mean par {mean(proved.values()):.1f}, {unproved} unproved"
        )


def best_known(_):
    found = [search.shortest(deal(FREECELL, number)) for number in range(1, 101)]
    print(
        f"FreeCell's best known line, deals 1–100: {mean(one.score for one in found):.1f} moves,"
        f" {sum(one.shortest for one in found)} proved; {spread([one.seconds for one in found])}"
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


def review(_):
    print(f"Review of a game of {REVIEWED_MOVES} moves or more, 20 games")
    for variant in VARIANTS.values():
        lines = (_careless_game(variant, number) for number in range(1, 1000))
        seconds, exact = [], []
        while len(seconds) < 20:
            if len(line := next(lines)) > REVIEWED_MOVES:
                started = perf_counter()
                solutions = search.assess(line)
                seconds.append(perf_counter() - started)
                exact += [solution.shortest for solution in solutions]
        print(f"  {variant.name:16} {spread(seconds)}; {mean(exact):.0%} of positions exact")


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


PARTS = {part.__name__: part for part in (process, first_win, par, best_known, review, difficulty)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS)
    parser.add_argument("--reference", type=Path, default=answers.EXCERPT)
    options = parser.parse_args()
    search.warm_up()
    for part in [PARTS[options.only]] if options.only else PARTS.values():
        part(options.reference)
