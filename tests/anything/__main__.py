"""More walks than the suite has time for: python -m tests.anything FIRST_SEED [SEEDS [STEPS]]."""

import asyncio
import sys

import click

from tests.anything.doing import Broken
from tests.anything.walker import walk


@click.command()
@click.argument("first_seed", type=int)
@click.argument("seeds", default=1)
@click.argument("steps", default=250)
def main(first_seed, seeds, steps):
    failed = []
    for seed in range(first_seed, first_seed + seeds):
        try:
            walker = asyncio.run(walk(seed, steps))
        except Broken as broken:
            failed.append(seed)
            click.echo(broken)
        else:
            reach = f"{len(walker.steps)} steps, {len(walker.used)} kinds of request"
            click.echo(f"Seed {seed} holds: {reach}, {sorted(walker.modes)}, won {len(walker.won)}")
    sys.exit(f"Failed: {failed}" if failed else 0)


main()
