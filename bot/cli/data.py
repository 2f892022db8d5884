"""`penguin backup` and `penguin copy-db`."""

import asyncio
from contextlib import aclosing
from pathlib import Path

import click

from bot.cli.failures import plain_failures


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the SQLite database to FILE, while the bot runs or not."""
    with plain_failures():
        try:
            asyncio.run(_back_up(file))
        except OSError as error:
            raise click.ClickException(f"{file} cannot be written: {error.strerror}.") from None
    click.echo(f"Backed up to {file}.")


async def _back_up(file: Path) -> None:
    from bot.settings import load_settings
    from bot.storage.database import Database
    from bot.storage.transfer import back_up

    async with aclosing(Database(load_settings().database_url)) as database:
        await back_up(database, file)


@click.command("copy-db")
@click.argument("url")
def copy_db(url: str) -> None:
    """Copy everything into the empty database at URL. Stop the bot first."""
    with plain_failures():
        rows = asyncio.run(_copy(url))
    click.echo(f"Copied {rows:,} rows. Set DATABASE_URL to the new database, and start the bot.")


async def _copy(url: str) -> int:
    from bot.settings import load_settings
    from bot.storage.database import Database
    from bot.storage.transfer import copy

    async with (
        aclosing(Database(load_settings().database_url)) as source,
        aclosing(Database(url.strip())) as target,
    ):
        return await copy(source, target)
