"""Queries on servers' settings and their daily posts."""

from collections.abc import Collection
from dataclasses import asdict
from datetime import date, datetime, time

import sqlalchemy as sa

from bot.features.daily.tables import Post, Server, attempts, posts, server_results, servers
from bot.storage.database import Connection
from bot.storage.shards import Shards
from bot.storage.statements import put


def get(db: Connection, guild_id: int) -> Server:
    row = db.execute(servers.select().where(servers.c.guild_id == guild_id)).first()
    return Server(**row._asdict()) if row else Server(guild_id)


def get_all(db: Connection, guild_ids: Collection[int]) -> list[Server]:
    rows = db.execute(servers.select().where(servers.c.guild_id.in_(guild_ids)))
    found = {row.guild_id: Server(**row._asdict()) for row in rows}
    return [found.get(guild_id) or Server(guild_id) for guild_id in guild_ids]


def entered_with(db: Connection, game_id: int) -> list[Server]:
    """The servers on which the challenge of a ranked game was opened."""
    same = (server_results.c[key] == attempts.c[key] for key in ("user_id", "challenge_id"))
    query = sa.select(server_results.c.guild_id).where(attempts.c.game_id == game_id, *same)
    return get_all(db, sorted(db.scalars(query)))


def lock(db: Connection, guild_id: int) -> Server:
    """Read a server's settings, and hold them to the end of the transaction."""
    statement = servers.update().where(servers.c.guild_id == guild_id).values(guild_id=guild_id)
    row = db.execute(statement.returning(servers)).first()
    return Server(**row._asdict()) if row else Server(guild_id)


def save(db: Connection, server: Server) -> None:
    put(db, servers, **asdict(server))


def promise_closing(db: Connection, guild_id: int) -> None:
    """Keep to the closing time that stands, because a member has been told it."""
    theirs = servers.update().filter_by(guild_id=guild_id)
    db.execute(theirs.values(promised_until=servers.c.held_until, switched_on_at=None))


def due(db: Connection, now: datetime, shards: Shards) -> list[int]:
    query = sa.select(servers.c.guild_id).where(
        servers.c.next_post_at <= now, shards.hold(servers.c.guild_id)
    )
    return list(db.scalars(query.order_by(servers.c.next_post_at)))


def next_due(db: Connection, shards: Shards) -> datetime | None:
    query = sa.select(sa.func.min(servers.c.next_post_at)).where(shards.hold(servers.c.guild_id))
    found: datetime | None = db.scalar(query)
    return found


def openings(db: Connection, not_past: date) -> list[tuple[str, time]]:
    """The zones and times of servers that have not yet posted a later date than this."""
    behind = sa.or_(servers.c.last_day.is_(None), servers.c.last_day <= not_past)
    query = sa.select(servers.c.zone, servers.c.opens_at).where(behind).distinct()
    return [(zone, opens_at) for zone, opens_at in db.execute(query)]


def any_holds(db: Connection, not_past: date, now: datetime) -> bool:
    held = sa.exists().where(servers.c.held_until > now, servers.c.last_day <= not_past)
    return bool(db.scalar(sa.select(held)))


def variants_posted(db: Connection) -> list[str]:
    return list(db.scalars(sa.select(servers.c.variant).where(servers.c.enabled).distinct()))


def _post(db: Connection, guild_id: int, *conditions: sa.ColumnElement[bool]) -> Post | None:
    query = posts.select().where(posts.c.guild_id == guild_id, *conditions)
    row = db.execute(query.order_by(posts.c.day.desc()).limit(1)).first()
    return Post(**row._asdict()) if row else None


def post_on(db: Connection, guild_id: int, day: date) -> Post | None:
    return _post(db, guild_id, posts.c.day == day)


def post_before(db: Connection, guild_id: int, day: date) -> Post | None:
    return _post(db, guild_id, posts.c.day < day, posts.c.message_id.is_not(None))


def day_posted_after(db: Connection, guild_id: int, day: date) -> date | None:
    query = sa.select(sa.func.min(posts.c.day)).filter_by(guild_id=guild_id)
    found: date | None = db.scalar(query.where(posts.c.day > day, posts.c.message_id.is_not(None)))
    return found


def save_post(db: Connection, post: Post) -> None:
    put(db, posts, **asdict(post))


def drop_post(db: Connection, post: Post) -> None:
    db.execute(posts.delete().filter_by(guild_id=post.guild_id, day=post.day))


def latest_post(db: Connection, guild_id: int) -> Post | None:
    """Whether it has been sent or not."""
    return _post(db, guild_id)
