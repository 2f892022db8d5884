"""Queries on servers' settings and their daily posts."""

from collections.abc import Collection
from dataclasses import asdict
from datetime import date, datetime, time
from typing import NamedTuple

import sqlalchemy as sa

from bot.storage.database import Connection, put
from bot.storage.records import Post, Server
from bot.storage.tables import entries, games, live_boards, posts, servers, totals


class Shards(NamedTuple):
    """The part of all servers that one process looks after."""

    total: int = 1
    ids: Collection[int] = (0,)

    def hold(self, guild_id: sa.ColumnElement[int]) -> sa.ColumnElement[bool]:
        return (guild_id.bitwise_rshift(sa.literal_column("22")) % self.total).in_(self.ids)


async def get(db: Connection, guild_id: int) -> Server:
    row = (await db.execute(servers.select().where(servers.c.guild_id == guild_id))).first()
    return Server(**row._asdict()) if row else Server(guild_id)


async def get_all(db: Connection, guild_ids: Collection[int]) -> list[Server]:
    rows = await db.execute(servers.select().where(servers.c.guild_id.in_(guild_ids)))
    found = {row.guild_id: Server(**row._asdict()) for row in rows}
    return [found.get(guild_id) or Server(guild_id) for guild_id in guild_ids]


async def lock(db: Connection, guild_id: int) -> Server:
    """Read a server's settings, and hold them to the end of the transaction."""
    statement = servers.update().where(servers.c.guild_id == guild_id).values(guild_id=guild_id)
    row = (await db.execute(statement.returning(servers))).first()
    return Server(**row._asdict()) if row else Server(guild_id)


async def save(db: Connection, server: Server) -> None:
    await put(db, servers, **asdict(server))


async def due(db: Connection, now: datetime, shards: Shards) -> list[int]:
    query = sa.select(servers.c.guild_id).where(
        servers.c.next_post_at <= now, shards.hold(servers.c.guild_id)
    )
    return list(await db.scalars(query.order_by(servers.c.next_post_at)))


async def next_due(db: Connection, shards: Shards) -> datetime | None:
    query = sa.select(sa.func.min(servers.c.next_post_at)).where(shards.hold(servers.c.guild_id))
    found: datetime | None = await db.scalar(query)
    return found


async def openings(db: Connection, not_past: date) -> list[tuple[str, time]]:
    """The zones and times of servers that have not yet posted a later date than this."""
    behind = sa.or_(servers.c.last_day.is_(None), servers.c.last_day <= not_past)
    query = sa.select(servers.c.zone, servers.c.opens_at).where(behind).distinct()
    return [(zone, opens_at) for zone, opens_at in await db.execute(query)]


async def forget(db: Connection, guild_id: int) -> None:
    for table in (servers, posts, entries, totals, live_boards):
        await db.execute(table.delete().where(table.c.guild_id == guild_id))
    await db.execute(games.update().where(games.c.guild_id == guild_id).values(guild_id=None))


async def _post(db: Connection, guild_id: int, *conditions: sa.ColumnElement[bool]) -> Post | None:
    query = posts.select().where(posts.c.guild_id == guild_id, *conditions)
    row = (await db.execute(query.order_by(posts.c.day.desc()).limit(1))).first()
    return Post(**row._asdict()) if row else None


async def post_on(db: Connection, guild_id: int, day: date) -> Post | None:
    return await _post(db, guild_id, posts.c.day == day)


async def post_before(db: Connection, guild_id: int, day: date) -> Post | None:
    return await _post(db, guild_id, posts.c.day < day, posts.c.message_id.is_not(None))


async def save_post(db: Connection, post: Post) -> None:
    await put(db, posts, **asdict(post))


def _row_of(post: Post) -> sa.ColumnElement[bool]:
    return sa.and_(posts.c.guild_id == post.guild_id, posts.c.day == post.day)


async def record_message(db: Connection, post: Post, message_id: int) -> None:
    await db.execute(posts.update().where(_row_of(post)).values(message_id=message_id))


async def record_channel(db: Connection, post: Post) -> None:
    unsent = posts.update().where(_row_of(post), posts.c.message_id.is_(None))
    await db.execute(unsent.values(channel_id=post.channel_id))


async def drop_post(db: Connection, post: Post) -> None:
    await db.execute(posts.delete().where(_row_of(post)))
