"""`penguin solve` as a whole command: with one job and two, and against freecell-solver-bin.

python -m tests.benchmarks.solve_command [--only PART] [--short]

Each comparison is made in turns. That of jobs needs two idle cores.
"""

import argparse
import resource
import shutil
import statistics
import subprocess
import sys
from time import perf_counter

DEALS, AIM = "4000", 4
SOLVE = sys.executable, "-m", "bot.cli", "solve"
OURS = *SOLVE, "--game", "freecell"
THEIRS = "freecell-solver-range-parallel-solve", "1", DEALS, DEALS, "-l", "lg"


def processor_seconds(*command):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def wall_seconds(*command):
    started = perf_counter()
    processor_seconds(*command)
    return perf_counter() - started


def jobs(short):
    turns = [
        [wall_seconds(*SOLVE, "--jobs", count, "1-32000") for count in "12"]
        for _ in range(1 if short else 3)
    ]
    one, two = map(statistics.median, zip(*turns, strict=True))
    print(f"Penguin deals 1 to 32,000: wall time, the median of {len(turns)} turns")
    print(f"  One job {one:.1f} s, two jobs {two:.1f} s: {one / two:.2f}x as fast")


def peer(short):
    if not shutil.which(THEIRS[0]):
        print(f"Skipped: {THEIRS[0]} is not installed.")
        return
    turns = [
        [processor_seconds(*one) for one in ((*OURS, f"1-{DEALS}"), (*OURS, "1"), THEIRS)]
        for _ in range(3 if short else 9)
    ]
    ours, starting, theirs = map(statistics.median, zip(*turns, strict=True))
    print(f"FreeCell deals 1 to {DEALS}: processor time, the median of {len(turns)} turns")
    print(f"  Penguin:         {ours:.2f} s, of which {starting:.2f} s to start")
    print(f"  Freecell Solver: {theirs:.2f} s")
    print(f"  {ours / theirs:.1f}x (aim {AIM})")


PARTS = {part.__name__: part for part in (jobs, peer)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS)
    parser.add_argument("--short", action="store_true", help="fewer turns")
    options = parser.parse_args()
    processor_seconds(*OURS, "1")  # compiles the solver, if need be
    for part in [PARTS[options.only]] if options.only else PARTS.values():
        part(options.short)
