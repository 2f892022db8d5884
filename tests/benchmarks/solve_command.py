"""`penguin solve` as a whole command, against Debian's freecell-solver-bin, in turns.

python -m tests.benchmarks.solve_command [--short]
"""

import argparse
import resource
import shutil
import statistics
import subprocess
import sys

DEALS, AIM = "4000", 4
OURS = sys.executable, "-m", "bot.cli", "solve", "--game", "freecell"
THEIRS = "freecell-solver-range-parallel-solve", "1", DEALS, DEALS, "-l", "lg"


def processor_seconds(*command):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(short):
    if not shutil.which(THEIRS[0]):
        print(f"Skipped: {THEIRS[0]} is not installed.")
        return
    processor_seconds(*OURS, "1")  # compiles the solver, if need be
    turns = [
        [processor_seconds(*one) for one in ((*OURS, f"1-{DEALS}"), (*OURS, "1"), THEIRS)]
        for _ in range(3 if short else 9)
    ]
    ours, starting, theirs = map(statistics.median, zip(*turns, strict=True))
    print(f"FreeCell deals 1 to {DEALS}: processor time, the median of {len(turns)} turns")
    print(f"  Penguin:         {ours:.2f} s, of which {starting:.2f} s to start")
    print(f"  Freecell Solver: {theirs:.2f} s")
    print(f"  {ours / theirs:.1f}x (aim {AIM})")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true", help="under a minute")
    main(**vars(parser.parse_args()))
