"""A server that removes the bot is forgotten, and no other."""

from types import SimpleNamespace

import pytest
import sqlalchemy as sa

from bot.chat.client import JoinedServer
from bot.features.account.servers import JoinedServers
from bot.storage.shards import Shards
from bot.storage.tables import metadata
from tests.features.acting import HERE, THERE, Clock, Player, running, snowflake
from tests.storage import played_in

OURS, ANOTHER = 1, 2


def process(services, application_id, *guild_ids, shards=None):
    guilds = [SimpleNamespace(id=guild_id) for guild_id in guild_ids]
    client = SimpleNamespace(application_id=application_id, guilds=guilds)
    return JoinedServers(client, services.database, shards or Shards())


async def start(services, *how, **options):
    await process(services, *how, **options).on_connected(None)


async def servers_with_rows(services):
    columns = [one.c.guild_id for one in metadata.tables.values() if "guild_id" in one.c]
    query = sa.union(*(sa.select(column) for column in columns))
    return await services.database.read(lambda db: set(filter(None, db.scalars(query))))


@pytest.fixture
async def ranked(services):
    await start(services, OURS, HERE, THERE)
    await Player(services, snowflake(1)).win_daily(HERE)
    await Player(services, snowflake(2)).win_daily(THERE)


async def test_a_server_lost_while_offline_is_forgotten(services, ranked):
    await start(services, OURS, THERE)
    assert await servers_with_rows(services) == {THERE}


async def test_another_applications_token_erases_nothing(services, ranked):
    await start(services, ANOTHER)
    assert await servers_with_rows(services) == {HERE, THERE}
    await start(services, OURS, HERE)
    assert await servers_with_rows(services) == {HERE}


async def test_another_processes_servers_are_left_to_it(services, ranked):
    await start(services, OURS, shards=Shards(2, [1 - (HERE >> 22) % 2]))
    assert await servers_with_rows(services) == {HERE, THERE}


async def test_a_server_is_forgotten_only_if_it_had_the_bot(services):
    await process(services, OURS).on_joined(JoinedServer(HERE))
    await Player(services, snowflake(1)).win_daily(THERE)  # through their own installation
    await start(services, OURS)
    assert await servers_with_rows(services) == {THERE}


async def test_a_server_lost_before_an_upgrade_is_forgotten(tmp_path):
    url = played_in.restore(played_in.FORMATS / "0002.sql", tmp_path / "old.db")
    async with running(url, Clock(played_in.OPENED_AT)) as services:
        await start(services, ANOTHER)
        assert HERE in await servers_with_rows(services)
        await start(services, OURS, THERE)
        assert {HERE, THERE} & await servers_with_rows(services) == {THERE}
