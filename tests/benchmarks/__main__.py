"""Every benchmark, each in a process of its own: python -m tests.benchmarks"""

import subprocess
import sys

NAMES = (
    *("render", "notation", "digging", "solver", "solve_command", "puzzles"),
    *("queries", "spectating", "race", "tournament", "recap", "move", "holds", "load"),
    *("web", "page"),
)

for name in NAMES:
    print(f"\n== {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}"], check=True)
