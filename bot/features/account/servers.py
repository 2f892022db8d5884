"""Which servers have the bot, so that one which removes it is forgotten, even while it is off."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

import discord
import sqlalchemy as sa

from bot.chat.client import JoinedServer, LeftServer
from bot.features.account.data import forget_server
from bot.storage.database import Connection, Database
from bot.storage.shards import Shards
from bot.storage.statements import put
from bot.storage.tables import key, metadata, required

# Other servers have rows too, from members' own installations, and those are not for forgetting.
joined_servers = sa.Table(
    "joined_servers",
    metadata,
    key("guild_id", sa.BigInteger),
    required("application_id", sa.BigInteger),  # another's token must not count as a removal
)


def _joined(db: Connection, application_id: int, shards: Shards) -> set[int]:
    query = sa.select(joined_servers.c.guild_id).filter_by(application_id=application_id)
    return set(db.scalars(query.where(shards.hold(joined_servers.c.guild_id))))


def _record(db: Connection, application_id: int, guild_ids: Collection[int]) -> None:
    for guild_id in guild_ids:
        put(db, joined_servers, guild_id=guild_id, application_id=application_id)


@dataclass(frozen=True, slots=True)
class JoinedServers:
    client: discord.Client
    database: Database
    shards: Shards

    async def on_connected(self, _event: object) -> None:
        """Discord lists a server that is unavailable, and leaves out only one that is lost."""
        application_id = self.client.application_id
        assert application_id
        known = await self.database.read(_joined, application_id, self.shards)
        present = {guild.id for guild in self.client.guilds}
        await self.database.write(_record, application_id, present - known)
        for guild_id in known - present:
            await self.on_left(LeftServer(guild_id))

    async def on_joined(self, event: JoinedServer) -> None:
        assert self.client.application_id
        await self.database.write(_record, self.client.application_id, [event.guild_id])

    async def on_left(self, event: LeftServer) -> None:
        await self.database.write_at_length(partial(forget_server, guild_id=event.guild_id))
