"""`penguin puzzle`: "Win in N" puzzles, each with its proved minimum."""

import json
import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from random import choice

import click

from bot.cli.deal_options import game_option, whole_number
from bot.cli.solve import INTERRUPTED, load_solver
from bot.engine.deals import deal
from bot.engine.moves import Move
from bot.engine.position import Position
from bot.engine.rules import play_line
from bot.engine.variants import Variant
from bot.solver.puzzles.model import DEALS, LENGTHS, Aim, DealtPuzzle, Goal

MOST_PUZZLES = 10_000
MOST_BARREN_DEALS = 2_000  # the rarest kind takes about 50


@click.command()
@game_option
@click.option(
    "--moves",
    callback=whole_number(LENGTHS[0], LENGTHS[-1]),
    default="4",
    show_default=True,
    metavar="N",
    help=f"The fewest counted moves that win, from {LENGTHS[0]} to {LENGTHS[-1]}.",
)
@click.option(
    "--count",
    callback=whole_number(1, MOST_PUZZLES),
    default="1",
    show_default=True,
    metavar="K",
    help="How many puzzles to make.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each puzzle.")
def puzzle(variant: Variant, moves: int, count: int, as_json: bool) -> None:
    """Make “Win in N” puzzles from real deals."""
    try:
        for made in islice(_puzzles(variant, Goal(Aim.WIN_IN, moves)), count):
            click.echo(json.dumps(_record(made)) if as_json else _told(made))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _puzzles(variant: Variant, goal: Goal) -> Iterator[DealtPuzzle]:
    from bot.solver.puzzles.generator import PuzzleGenerator

    load_solver()
    generator = PuzzleGenerator(variant, goal, first_deal=choice(DEALS))
    while generator.barren_deals < MOST_BARREN_DEALS:
        if made := generator.work(seconds=0):
            yield made
    raise click.ClickException(
        f"{MOST_BARREN_DEALS:,} deals in a row gave no puzzle: try another number of moves."
    )


def _record(made: DealtPuzzle) -> dict[str, object]:
    position = made.puzzle.position
    return {
        "deal": made.deal,
        "opening": _written(deal(position.variant, made.deal), made.opening),
        "line": _written(position, made.puzzle.line),
        "moves": made.puzzle.goal.moves,
        "theme": made.puzzle.theme,
    }


def _written(position: Position, moves: Iterable[Move]) -> list[str]:
    """The moves as `penguin solve --json` writes them, with the automatic ones."""
    return [move.text for step in play_line(position, moves) for move in step.moves]


def _told(made: DealtPuzzle) -> str:
    variant = made.puzzle.position.variant
    opening, line = (", ".join(m.text for m in moves) for moves in (made.opening, made.puzzle.line))
    return (
        f"{variant.name} #{made.deal}: win in {made.puzzle.goal.moves}\n"
        f'Board: penguin show --game {variant.id} --deal {made.deal} --moves "{opening}"\n'
        f"Solution ({made.puzzle.theme}): {line}\n"
    )
