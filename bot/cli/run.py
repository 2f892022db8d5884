"""`penguin run`: connect to Discord and serve until told to stop."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Coroutine
from contextlib import AsyncExitStack, suppress
from typing import TYPE_CHECKING

import click

from bot.cli.failures import CLOSE_CODES, NO_TOKEN, NeedsMending, asks_to_wait, plain_failures

if TYPE_CHECKING:
    from bot.chat.client import PenguinBot
    from bot.settings import Settings


@click.command()
def run() -> None:
    """Start the bot, with settings from the environment or .env."""
    from bot.settings import load_settings

    with plain_failures():
        settings = load_settings()
        if not settings.discord_token:
            raise NeedsMending(NO_TOKEN)
        start_logging(settings.log_level)
        with suppress(KeyboardInterrupt):
            _run_loop(_serve(settings, settings.discord_token.get_secret_value()))


def _run_loop(main: Coroutine[None, None, None]) -> None:
    if sys.platform == "win32":
        asyncio.run(main)
    else:
        import uvloop

        uvloop.run(main)


def _draw_first_boards() -> None:
    """Or the first member to ask for each game would hold up the rest while its cards are drawn."""
    from bot.engine.game import Game, Setup
    from bot.engine.variants import VARIANTS
    from bot.wording.scenes import scenes_of_game
    from render.board.picture import draw_board
    from render.scene import Deck

    for variant in VARIANTS.values():
        draw_board(scenes_of_game(Game.new(Setup(variant, 1)), variant.name, Deck.FOUR_COLOUR)[0])


def tune_garbage_collector() -> None:
    gc.freeze()  # all that is loaded by now stays, and full collections would stall on it
    gc.set_threshold(5000)  # by default, a busy bot pauses for one every 20 seconds


def start_logging(level: str) -> None:
    import discord

    logging.basicConfig(format="%(asctime)s %(levelname)-7s %(name)s: %(message)s")
    logging.getLogger("bot").setLevel(level)
    # Below this, discord.py logs whole events, and with them what people typed.
    logging.getLogger("discord").setLevel(max(logging.WARNING, logging.getLogger("bot").level))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


async def _serve(settings: "Settings", token: str) -> None:
    from bot.app import App
    from bot.monitor import monitoring

    async with AsyncExitStack() as stack:
        app = App(settings)
        bot = await stack.enter_async_context(app.bot)
        if port := settings.metrics_port:
            await stack.enter_async_context(monitoring(app, settings.metrics_host, port))
        stop = asyncio.Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            with suppress(NotImplementedError):  # Windows raises KeyboardInterrupt instead
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
        connection = asyncio.create_task(_connect(bot, token))
        stopping = asyncio.create_task(stop.wait())
        await asyncio.wait([connection, stopping], return_when=asyncio.FIRST_COMPLETED)
        if connection.done():
            connection.result()
        else:
            connection.cancel()  # shards go on reading until the bot closes
            logging.getLogger(__name__).info("Stopping: finishing the work in hand")


async def _connect(bot: "PenguinBot", token: str) -> None:
    import aiohttp
    import discord

    from bot.chat.permissions import invite_link
    from bot.chat.syncing import SyncRefused

    try:
        await bot.login(token)
        click.echo(f"Invite the bot to a server: {invite_link(bot)}")
        _draw_first_boards()
        tune_garbage_collector()
        await bot.connect()
    except SyncRefused as error:
        raise (click.ClickException if error.may_pass else NeedsMending)(str(error)) from None
    except discord.LoginFailure:
        raise NeedsMending(CLOSE_CODES[4004]) from None
    except discord.PrivilegedIntentsRequired:
        raise NeedsMending(CLOSE_CODES[4014]) from None
    except discord.ConnectionClosed as error:
        if error.code in CLOSE_CODES:
            raise NeedsMending(CLOSE_CODES[error.code]) from None
        raise click.ClickException(f"Discord closed the connection (code {error.code}).") from None
    except discord.HTTPException as error:
        raise click.ClickException(f"Discord answered the login with {error.status}.") from None
    except discord.RateLimited as error:
        raise click.ClickException(asks_to_wait(error.retry_after)) from None
    except (aiohttp.ClientError, OSError):
        raise click.ClickException("Discord cannot be reached: check the network.") from None
