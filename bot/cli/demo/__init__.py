"""`penguin demo`: the real bot, in a simulated Discord on this computer."""

import asyncio
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.util import find_spec
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import click

from bot.cli.failures import NeedsMending
from bot.cli.run import start_logging

if TYPE_CHECKING:
    from simcord.preview import Preview

_LONGEST_ANSWER = 30  # seconds that the simulator waits for the bot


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
    try:
        async with _demo_page(port) as page:
            click.echo(f"Play at {page.url}\nNothing is kept. Ctrl-C ends the demo.")
            if browse:
                await asyncio.to_thread(webbrowser.open, page.url)
            await page.wait_closed()
    except OSError as error:
        raise click.ClickException(f"The demo cannot start: {error.strerror}.") from None


@asynccontextmanager
async def _demo_page(port: int | None) -> AsyncIterator["Preview"]:
    import simcord

    from bot.app import create_bot
    from bot.settings import Settings

    with TemporaryDirectory(prefix="penguin-demo-") as folder:
        # Built without the environment, so that the demo can never touch a real database.
        settings = Settings.model_construct(
            database_url=f"sqlite:///{folder}/demo.db", message_content=True
        )
        bot = create_bot(settings)
        try:
            async with simcord.run(bot, check_errors=False, settle_timeout=_LONGEST_ANSWER) as env:
                assert bot.user
                await bot.user.edit(username="Penguin")
                adelie = env.create_user("Adélie")
                server = env.create_guild("Antarctica", owner=adelie)
                members = [server.add_member(user) for user in (adelie, env.create_user("Gentoo"))]
                channel, backstage = map(server.create_text_channel, ("daily", "backstage"))
                await members[0].slash(backstage, "setup", channel=channel)
                await members[0].slash(channel, "play")
                async with env.preview(
                    channel, viewers=members, layout="channel", port=port
                ) as page:
                    yield page
        finally:
            await bot.services.close()
