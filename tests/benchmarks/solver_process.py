"""A checkout's solver in a process of its own, so that two releases can be timed in turns."""

import os
import pickle
import subprocess
import sys
from pathlib import Path
from time import process_time
from typing import NamedTuple


class Timed(NamedTuple):
    seconds: float  # of processor time, the engine's replay included
    scores: list[int | None]
    proved: list[bool]


class SolverProcess:
    def __init__(self, checkout):
        self._process = subprocess.Popen(
            [sys.executable, "-P", __file__],
            env={**os.environ, "PYTHONPATH": str(Path(checkout).resolve())},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def ask(self, positions):
        """For the par of one position, or the review of several."""
        pickle.dump([(one.variant.id, *one[1:]) for one in positions], self._process.stdin)
        self._process.stdin.flush()
        return Timed(*pickle.load(self._process.stdout))

    def close(self):
        self._process.communicate()


def serve():
    from bot.engine.position import Position
    from bot.engine.variants import VARIANTS
    from bot.solver import search

    search.warm_up()
    while sys.stdin.buffer.peek():
        line = [Position(VARIANTS[game], *rest) for game, *rest in pickle.load(sys.stdin.buffer)]
        started = process_time()
        found = search.assess(line) if len(line) > 1 else [search.shortest(line[0])]
        seconds = process_time() - started
        answer = seconds, [one.score for one in found], [one.shortest for one in found]
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve()
