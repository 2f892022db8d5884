"""`penguin status`: how much the bot is being played, read from its database."""

import asyncio
from contextlib import aclosing
from datetime import UTC, datetime

import click

from bot.cli.failures import plain_failures


@click.command()
def status() -> None:
    """Count servers, players and games, while the bot runs or not."""
    with plain_failures():
        click.echo(asyncio.run(_report()))


async def _report() -> str:
    from bot.games.census import take_census
    from bot.settings import load_settings
    from bot.storage.database import Database
    from bot.storage.migrate import formats
    from bot.storage.status import location, require_format

    async with aclosing(Database(load_settings().database_url)) as database:
        where, stored, latest = location(database), await require_format(database), formats()[0]
        found = await database.read(take_census, datetime.now(UTC))
    upgrade = "" if stored == latest else f" (the next start migrates it to {latest})"
    return (
        f"Database  {where}, format {stored}{upgrade}\n"
        f"Servers   {found.servers:,} played in, {found.active_servers:,} in the last 24 hours\n"
        f"Players   {found.players:,} in all, {found.active_players:,} in the last 24 hours\n"
        f"Games     {found.games:,} in all, {found.games_in_progress:,} in progress"
    )
