"""A loopback stand-in for Discord, for tests that need real processes, limits or faults.

    async with StandIn() as discord, BotProcess(discord) as bot:
        ada, channel = discord.add_user("Ada"), discord.add_guild().general
        board = (await discord.slash(ada, channel, "play", deal=1)).message

        discord.faults.hook(Route.CALLBACK, lambda request: bot.kill(), after=True)
        await discord.click(ada, board, board.labels[0])
        await bot.exited()
        await bot.start()

        assert (await discord.slash(ada, channel, "board")).message.alt_text == board.alt_text

Where to look:

    server.py    StandIn: its options, `requests`, `violations` and `unanswered`
    world.py     adding and changing servers, channels, threads and permissions
    roster.py    who is in a server, and with which roles
    driver.py    what users do: slash, autocomplete, click, select, submit and say
    model.py     reading a Channel, Message or Interaction
    faults.py    `discord.faults`: errors, delays and hooks, by the names in routes.py
    limits.py    `discord.limits`: the deadline, token life, nonce memory and rate limits
    application.py  `discord.application`: the portal's settings, and uploaded emojis
    gateway.py   `discord.gateway`: sessions, and dropping them
    process.py   BotProcess: starting, stopping and killing the bot

To serve another route, name it in routes.py and add its handler to one of the *_routes.py.
"""

from tests.standin.commands import Impossible
from tests.standin.model import Answer, Unanswered
from tests.standin.process import BotProcess
from tests.standin.routes import Route
from tests.standin.server import StandIn
from tests.standin.waiting import until

__all__ = ["Answer", "BotProcess", "Impossible", "Route", "StandIn", "Unanswered", "until"]
