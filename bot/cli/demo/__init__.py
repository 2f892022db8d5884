"""`penguin demo`: the real bot, in a simulated Discord on this computer."""

import asyncio
import webbrowser
from contextlib import suppress
from importlib.util import find_spec

import click

from bot.cli.failures import NeedsMending
from bot.cli.run import start_logging


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="A port on 127.0.0.1; else any.")
@click.option("--open/--no-open", "browse", default=True, help="Open the page in a browser.")
def demo(port: int | None, browse: bool) -> None:
    """Try the bot in a browser, with no Discord account or token."""
    if not find_spec("simcord"):
        raise NeedsMending("The demo needs Penguin to be installed with its demo extra.")
    start_logging("ERROR")
    click.echo("Starting. The first time, the solver takes up to 30 seconds to compile.")
    with suppress(KeyboardInterrupt):
        asyncio.run(_show(port, browse))


async def _show(port: int | None, browse: bool) -> None:
    from bot.cli.demo.colony import colony
    from bot.cli.demo.page import serve

    try:
        async with (
            colony() as server,
            server.preview() as preview,
            serve(server, preview, port) as address,
        ):
            click.echo(f"Play at {address}\nNothing is kept. Ctrl-C ends the demo.")
            if browse:
                await asyncio.to_thread(webbrowser.open, address)
            await preview.wait_closed()
    except TimeoutError:
        raise click.ClickException("The demo cannot start: this computer is too busy.") from None
    except OSError as error:
        raise click.ClickException(f"The demo cannot start: {error.strerror}.") from None
