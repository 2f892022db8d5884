"""The bot in this process, with its page on, connected to the stand-in."""

import asyncio
from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta

import pytest
import pytest_asyncio
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.app import App
from bot.engine.deals import deal
from bot.engine.variants import PENGUIN
from bot.settings import Settings
from bot.solver import search
from tests.shortcuts import unpaced
from tests.standin import StandIn, until
from tests.web.harness import Browser, link_to_new_game, web_settings

# A file's tests share an event loop, so that they can share a Chromium. Every async fixture in this
# folder must name that loop, or it waits for ever.
fixture = pytest_asyncio.fixture(loop_scope="module")


def pytest_itemcollected(item):
    if pytest_asyncio.is_async_test(item):
        item.add_marker(pytest.mark.asyncio(loop_scope="module"), append=False)


class Clock:
    ahead = timedelta()

    def __call__(self):
        return datetime.now(UTC) + self.ahead


@pytest.fixture
def starts_migrated():
    return True


@pytest.fixture
def clock():
    return Clock()


@fixture
async def discord():
    async with StandIn() as stand_in:
        stand_in.limits.global_requests = stand_in.limits.channel_requests = 10_000
        yield stand_in


@pytest.fixture
def adelie(discord):
    return discord.add_user("Adélie")


@pytest.fixture
def gentoo(discord):
    return discord.add_user("*Gentoo*")


@pytest.fixture
def channel(discord, adelie):
    return discord.add_guild(managers=[adelie]).general


@pytest.fixture
def settings():
    return web_settings()


@fixture
async def app(discord, channel, settings, sqlite_url, clock, monkeypatch):
    monkeypatch.setattr(Route, "BASE", Route.BASE)  # the bot changes these, so they are put back
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    given = {name.lower(): value for name, value in settings.items()}
    given |= {"discord_api_url": discord.api_url, "discord_gateway_url": discord.gateway_url}
    app = unpaced(App(Settings(database_url=sqlite_url, **given), clock))
    async with app.bot as bot:
        await bot.login(discord.token)
        connection = asyncio.create_task(bot.connect())
        await until(lambda: bot.get_channel(channel.id))
        yield app
        connection.cancel()
    failures = app.services.metrics.errors.collect()
    assert not {one.labels["kind"] for metric in failures for one in metric.samples} - {"database"}


@fixture
async def new_browser():
    async with AsyncExitStack() as stack:
        yield lambda **options: stack.enter_async_context(Browser(**options))


@fixture
async def browser(new_browser):
    return await new_browser()


@fixture
async def link(app, discord, adelie, channel):
    return await link_to_new_game(discord, adelie, channel, deal=1)


@fixture
async def tab(browser, link):
    """Adélie's, on Penguin #1."""
    return await browser.open(link)


@pytest.fixture(scope="session")
def win():
    return [step.move for step in search.shortest(deal(PENGUIN, 1)).line]
