"""The real services, on each kind of database, with a clock that tests move."""

import asyncio
from datetime import timedelta

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route as LibraryRoute

from bot.engine.deals import deal
from bot.features.daily import challenges
from bot.solver import search
from tests.features.acting import Clock, Player, running, snowflake
from tests.features.club import Club
from tests.standin import StandIn, until


@pytest.fixture
def starts_migrated():
    return True


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def services(database_url, clock):
    async with running(database_url, clock) as services:
        yield services


@pytest.fixture
async def second_process(services, database_url, clock):
    async with running(database_url, clock) as other:
        yield other


@pytest.fixture
def adelie(services):
    return Player(services, snowflake(1))


@pytest.fixture
def gentoo(services):
    return Player(services, snowflake(2))


@pytest.fixture
def macaroni(services):
    return Player(services, snowflake(3))


@pytest.fixture
def quick_challenges(monkeypatch):
    """These tests pass many days, and care for no deal."""
    monkeypatch.setattr(
        challenges, "_choose", lambda variant, day: (2, search.solve(deal(variant, 2)))
    )


@pytest.fixture
async def club(monkeypatch, sqlite_url, quick_challenges):
    monkeypatch.setattr(LibraryRoute, "BASE", LibraryRoute.BASE)  # put back afterwards
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    async with StandIn() as discord:
        # Days pass at once, and a rate limit would be waited out in real time.
        discord.limits.global_requests = discord.limits.channel_requests = 10_000
        club = Club(discord, sqlite_url)
        # A Monday noon in the past, so that the stand-in's messages are later than their tries.
        club.ahead = timedelta(weeks=-3, days=-club.now().weekday(), hours=12 - club.now().hour)
        await club.app.bot.login(discord.token)
        connection = asyncio.create_task(club.app.bot.connect())
        try:
            await until(lambda: club.app.bot.get_guild(club.guild.id))
            await club.slash(club.ada, "setup", channel=club.channel)
            yield club
        finally:
            await club.app.bot.close()
            await connection
        assert not discord.violations
        assert not club.services.metrics.errors.labels("bug").collect()[0].samples[0].value
