"""`penguin demo`: the real bot, in a pretend Discord on this computer."""

import asyncio
import socket
import webbrowser
from contextlib import suppress

import click

from bot.cli.run import start_logging

_HOST = "127.0.0.1"


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="A port on 127.0.0.1; else any.")
@click.option("--open/--no-open", "browse", default=True, help="Open the page in a browser.")
def demo(port: int | None, browse: bool) -> None:
    """Try the bot in a browser, with no Discord account or token."""
    try:
        listener = socket.create_server((_HOST, port or 0))
    except OSError as error:
        raise click.ClickException(f"The demo cannot start: {error.strerror}.") from None
    start_logging("ERROR")
    click.echo("Starting. The first time, the solver takes up to 30 seconds to compile.")
    with listener, suppress(KeyboardInterrupt):
        asyncio.run(_show(listener, browse))


async def _show(listener: socket.socket, browse: bool) -> None:
    from bot.cli.demo.page import page
    from bot.cli.demo.simulation import simulation
    from bot.cli.demo.sockets import serving

    async with simulation() as members, serving(page(members), listener) as address:
        click.echo(f"Play at {address}\nNothing is kept. Ctrl-C ends the demo.")
        if browse:
            await asyncio.to_thread(webbrowser.open, address)
        await asyncio.Event().wait()
