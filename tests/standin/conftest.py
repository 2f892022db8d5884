import asyncio

import pytest
import yarl
from discord import HTTPException
from discord.gateway import DiscordWebSocket
from discord.http import Route

from tests.standin import StandIn, until
from tests.standin.tiny_bot import TinyBot


class StoppedClock:
    """Moves only when a test moves it, so that no test depends on the machine's speed."""

    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
async def discord(monkeypatch):
    async with StandIn(shard_count=2, clock=StoppedClock()) as standin:
        monkeypatch.setattr(Route, "BASE", standin.api_url)
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(standin.gateway_url))
        yield standin


@pytest.fixture
def ada(discord):
    return discord.add_user("Ada")


@pytest.fixture
def channel(discord):
    return discord.add_guild().general


@pytest.fixture
async def connect(discord):
    """Connects a TinyBot, and closes it after the test."""
    running = {}

    async def connect(**options):
        bot = TinyBot(**options)
        await bot.login(discord.token)
        running[bot] = asyncio.create_task(bot.connect())
        await until(bot.is_ready)
        return bot

    yield connect
    for bot, task in running.items():
        await bot.close()
        await task


@pytest.fixture
async def bot(connect, channel):
    return await connect()


@pytest.fixture
def sender(bot, channel):
    """The bot's own handle on `channel`."""
    return bot.get_channel(channel.id)


@pytest.fixture
def refused(discord):
    """Awaits a request that must fail with this code, and takes any violation off the list."""

    async def refused(request, code, *, violation=None):
        with pytest.raises(HTTPException) as caught:
            await request
        assert caught.value.code == code
        if violation:
            assert violation in discord.violations.pop()

    return refused
