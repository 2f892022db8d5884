"""Every benchmark, each in a process of its own: python -m tests.benchmarks [--release PATH]"""

import argparse
import subprocess
import sys

NAMES = (
    *("render", "notation", "digging", "solver", "solve_command", "puzzles"),
    *("queries", "spectating", "race", "holds", "load"),
)


def run(name, *arguments):
    print(f"\n== {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}", *arguments], check=True)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--release", help="a checkout with its own .venv, to compare a move with")
release = parser.parse_args().release
for name in NAMES:
    run(name)
if release:
    run("against_release", "--release", release)
