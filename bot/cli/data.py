"""`penguin backup`, `penguin copy-db` and `penguin status`, which work on the database alone."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from bot.cli.failures import plain_failures

if TYPE_CHECKING:
    from bot.storage.database import Database

Result = TypeVar("Result")


def _with_database(work: Callable[["Database"], Awaitable[Result]]) -> Result:
    from bot.settings import load_settings
    from bot.storage.database import Database

    async def run() -> Result:
        async with aclosing(Database(load_settings().database_url)) as database:
            return await work(database)

    with plain_failures():
        return asyncio.run(run())


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the SQLite database to FILE, while the bot runs or not."""
    from bot.storage.transfer import back_up

    try:
        _with_database(lambda database: back_up(database, file))
    except OSError as error:
        raise click.ClickException(f"{file} cannot be written: {error.strerror}.") from None
    click.echo(f"Backed up to {file}.")


@click.command("copy-db")
@click.argument("url")
def copy_db(url: str) -> None:
    """Copy everything into the empty database at URL. Stop the bot first."""
    from bot.storage.database import Database
    from bot.storage.transfer import copy

    async def copy_from(source: Database) -> int:
        async with aclosing(Database(url.strip())) as target:
            return await copy(source, target)

    rows = _with_database(copy_from)
    click.echo(f"Copied {rows:,} rows. Set DATABASE_URL to the new database, and start the bot.")


@click.command()
def status() -> None:
    """Count servers, players and games, while the bot runs or not."""
    click.echo(_with_database(_census))


async def _census(database: "Database") -> str:
    from bot.games.census import take_census
    from bot.storage.migrate import formats
    from bot.storage.status import location, require_format

    where, stored, latest = location(database), await require_format(database), formats()[0]
    found = await database.read(take_census, datetime.now(UTC))
    upgrade = "" if stored == latest else f" (the next start migrates it to {latest})"
    return (
        f"Database  {where}, format {stored}{upgrade}\n"
        f"Servers   {found.servers:,} played in, {found.active_servers:,} in the last 24 hours\n"
        f"Players   {found.players:,} in all, {found.active_players:,} in the last 24 hours\n"
        f"Games     {found.games:,} in all, {found.games_in_progress:,} in progress"
    )
