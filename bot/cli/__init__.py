"""The `penguin` command. Each subcommand imports its heavy parts only when it runs."""

import click

from bot.cli.data import backup, copy_db
from bot.cli.demo import demo
from bot.cli.doctor import doctor
from bot.cli.puzzle import puzzle
from bot.cli.run import run
from bot.cli.show import show
from bot.cli.solve import solve
from bot.cli.status import status

__all__ = ["main"]


@click.group(commands=[run, doctor, status, demo, show, solve, puzzle, backup, copy_db])
@click.version_option(package_name="penguin-solitaire-bot")
def main() -> None:
    """Penguin Solitaire and its FreeCell cousins, for Discord."""
