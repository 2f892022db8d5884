"""The `penguin` command. Each subcommand imports its heavy parts only when it runs."""

import sys
from io import TextIOWrapper
from typing import Any

import click

from bot.cli.data import backup, copy_db, status
from bot.cli.demo import demo
from bot.cli.doctor import doctor
from bot.cli.puzzle import puzzle
from bot.cli.run import run
from bot.cli.show import show
from bot.cli.solve import solve

__all__ = ["main"]


class _Utf8Group(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        """Windows gives a pipe or a file an encoding, such as cp1252, that has no suits."""
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        return super().main(*args, **kwargs)


@click.group(
    cls=_Utf8Group, commands=[run, doctor, status, demo, show, solve, puzzle, backup, copy_db]
)
@click.version_option(package_name="penguin-solitaire-bot")
def main() -> None:
    """Penguin Solitaire and its FreeCell cousins, for Discord."""
