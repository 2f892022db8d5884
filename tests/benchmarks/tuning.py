"""Finds the probes in `bot/solver/strategies.py`: python -m tests.benchmarks.tuning GAME...

It trains on deals that no benchmark uses, and counts work, so every run gives the same answer.
"""

import random
import sys

import numpy as np

from bot.engine.deals import deal
from bot.engine.variants import VARIANTS
from bot.solver.encoding import encode
from bot.solver.kernel.best_first import NO_LIMIT, Goal
from bot.solver.kernel.estimates import Weights
from bot.solver.workspace import Workspace

DEALS = range(100_001, 104_001)
CLIMBS, STEPS, DEALS_A_CLIMB, CLIMB_WORK = 10, 150, 400, 3000
PROBE_WORK = (200, 400, 800, 1500, 3000, 6000, 12_000, 25_000, 50_000)
PROBES = 8
TUNED = Weights._fields.index("home")  # which only orders a proof

workspace, chance = Workspace(64), random.Random(1)


def costs(problems, weights, most):
    """The work that decides each problem; `most` or more where that is not enough."""
    goal = Goal(NO_LIMIT, NO_LIMIT, most)
    return np.array([workspace.run(problem, weights, goal).work for problem in problems])


def climb(problems):
    problems = chance.sample(problems, min(DEALS_A_CLIMB, len(problems)))
    best, least = Weights(0, *(chance.randint(0, 8) for _ in range(1, TUNED))), np.inf
    for _ in range(STEPS):
        nudges = (chance.choice((-2, -1, 0, 0, 0, 0, 1, 2)) for _ in best)
        trial = Weights(*(max(0, weight + next(nudges)) for weight in best[:TUNED]))
        if (cost := costs(problems, trial, CLIMB_WORK).mean()) < least:
            best, least = trial, cost
    return best


def main(games):
    problems = [encode(deal(VARIANTS[games[n % len(games)]], n)) for n in DEALS]
    table, hard = {}, problems
    for _ in range(CLIMBS):  # each on what the one before found hard, so that they differ
        weights = climb(hard)
        table[weights] = costs(problems, weights, 20 * PROBE_WORK[-1])
        hard = [problems[n] for n in np.argsort(-table[weights])[: len(problems) // 3]]

    left, spent = np.ones(len(problems), bool), 0
    for _ in range(PROBES):

        def decided_for_work(probe, left=left):
            cost = table[probe[0]][left]
            return (cost < probe[1]).sum() / max(1, np.minimum(cost, probe[1]).sum())

        weights, most = max(((w, most) for w in table for most in PROBE_WORK), key=decided_for_work)
        spent += np.minimum(table[weights][left], most).sum()
        left = left & (table[weights] >= most)
        last = min(table, key=lambda weights: table[weights][left].sum())
        mean = (spent + table[last][left].sum()) / len(problems)
        probe = f"Probe(Weights{weights[:TUNED]}, {most})"
        print(f"{probe}: {left.sum()} left for {last[:TUNED]}, mean {mean:.0f}")


if __name__ == "__main__":
    main(sys.argv[1:])
