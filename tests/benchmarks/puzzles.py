"""How fast puzzles are made and judged, by processor time on one core.

python -m tests.benchmarks.puzzles [--seconds S] [GAME…]
"""

import argparse
from collections import Counter
from statistics import median
from time import process_time

from bot.engine.options import legal_moves
from bot.engine.variants import VARIANTS
from bot.solver import search
from bot.solver.puzzles.generator import PuzzleGenerator
from bot.solver.puzzles.judging import judge
from bot.solver.puzzles.model import LENGTHS, SAVE_THE_GAME, Aim, Goal

SLICE = 0.05  # seconds


def timed(function, *arguments):
    started = process_time()
    return function(*arguments), process_time() - started


def measure(variant, seconds):
    print(variant.name)
    themes, slices, judgements = Counter(), [], []
    for goal in (*(Goal(Aim.WIN_IN, moves) for moves in LENGTHS), SAVE_THE_GAME):
        generator, puzzles, spent = PuzzleGenerator(variant, goal, 1), [], 0
        while spent < seconds or not puzzles:
            made, took = timed(generator.work, SLICE)
            puzzles += [made.puzzle] if made else []
            slices.append(took)
            spent += took
        for puzzle in puzzles[:5]:
            for move in legal_moves(puzzle.position):
                judgements.append(timed(judge, puzzle.position, goal, [move])[1])
        themes.update(puzzle.theme for puzzle in puzzles if goal.moves)
        print(
            f"  {f'Win in {goal.moves}' if goal.moves else 'Save the game':14}"
            f"{60 * len(puzzles) / spent:5.0f} a minute ({len(puzzles)} from"
            f" {generator.next_deal - 1} deals), median difficulty"
            f" {median(puzzle.difficulty for puzzle in puzzles):.1f}",
            flush=True,
        )
    print(f"  Longest slice, of {SLICE * 1e3:.0f} ms asked for: {max(slices) * 1e3:.0f} ms")
    print(f"  Judging: median {median(judgements) * 1e3:.1f} ms, most {max(judgements) * 1e3:.0f}")
    shares = (f"{theme} {count / themes.total():.0%}" for theme, count in themes.most_common())
    print(f"  Themes: {', '.join(shares)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(VARIANTS), metavar="GAME")
    parser.add_argument("--seconds", type=float, default=3, help="for each game and length")
    options = parser.parse_args()
    search.warm_up()
    for game in options.games:
        measure(VARIANTS[game], options.seconds)
