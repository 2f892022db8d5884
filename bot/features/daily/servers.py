"""Queries on servers' settings and their daily posts."""

from collections.abc import Collection
from dataclasses import asdict
from datetime import date, datetime, time

import sqlalchemy as sa

from bot.features.daily.tables import Post, Server, attempts, posts, server_results, servers
from bot.storage.database import Connection
from bot.storage.shards import Shards
from bot.storage.statements import put

_ENTERED_WITH = (
    sa.select(server_results.c.guild_id.label("entered"), servers)
    .select_from(attempts)
    .join(
        server_results,
        sa.and_(*(server_results.c[key] == attempts.c[key] for key in ("user_id", "challenge_id"))),
    )
    .outerjoin(servers, servers.c.guild_id == server_results.c.guild_id)
    .where(attempts.c.game_id == sa.bindparam("game_id"))
    .order_by("entered")
)


def get(db: Connection, guild_id: int) -> Server:
    row = db.execute(servers.select().where(servers.c.guild_id == guild_id)).first()
    return Server(**row._asdict()) if row else Server(guild_id)


def get_all(db: Connection, guild_ids: Collection[int]) -> list[Server]:
    rows = db.execute(servers.select().where(servers.c.guild_id.in_(guild_ids)))
    found = {row.guild_id: Server(**row._asdict()) for row in rows}
    return [found.get(guild_id) or Server(guild_id) for guild_id in guild_ids]


def entered_with(db: Connection, game_id: int) -> list[Server]:
    """The servers on which the challenge of a ranked game was opened."""
    rows = db.execute(_ENTERED_WITH, {"game_id": game_id})
    return [Server(*row[1:]) if row.guild_id else Server(row.entered) for row in rows]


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


def post_in_doubt(db: Connection, guild_id: int, day: date) -> Post | None:
    """The last post before a date, if it was claimed and nothing more is known."""
    post = _post(db, guild_id, posts.c.day < day)
    return post if post and not post.message_id else None


def post_sent_as(db: Connection, guild_id: int, message_id: int) -> Post | None:
    return _post(db, guild_id, posts.c.message_id == message_id)


def day_posted_after(db: Connection, guild_id: int, day: date) -> date | None:
    query = sa.select(sa.func.min(posts.c.day)).filter_by(guild_id=guild_id)
    found: date | None = db.scalar(query.where(posts.c.day > day, posts.c.message_id.is_not(None)))
    return found


def posts_behind(db: Connection, shards: Shards) -> list[tuple[int, date]]:
    """The server and date of each post that has changes to show."""
    query = sa.select(posts.c.guild_id, posts.c.day).where(
        posts.c.unshown > 0, posts.c.message_id.is_not(None), shards.hold(posts.c.guild_id)
    )
    return [(guild_id, day) for guild_id, day in db.execute(query.order_by(posts.c.day.desc()))]


def save_post(db: Connection, post: Post) -> None:
    put(db, posts, **asdict(post))


def _row_of(post: Post) -> sa.ColumnElement[bool]:
    return sa.and_(posts.c.guild_id == post.guild_id, posts.c.day == post.day)


def record_message(db: Connection, post: Post, message_id: int, unfinished: bool) -> None:
    where = {"channel_id": post.channel_id, "message_id": message_id}
    unshown = posts.c.unshown + int(unfinished)
    db.execute(posts.update().where(_row_of(post)).values(**where, unshown=unshown))


def extend_lease(db: Connection, post: Post, until: datetime) -> bool:
    """False if another claim has taken over."""
    ours = posts.update().where(_row_of(post), posts.c.lease_until == post.lease_until)
    return bool(db.execute(ours.values(lease_until=until)).rowcount)


def note_change(db: Connection, guild_id: int, day: date) -> None:
    change = posts.update().filter_by(guild_id=guild_id, day=day)
    db.execute(change.values(unshown=posts.c.unshown + 1))


def note_shown(db: Connection, post: Post) -> None:
    """Unless it has changed again since it was read."""
    same = posts.update().filter_by(unshown=post.unshown, message_id=post.message_id)
    db.execute(same.where(_row_of(post)).values(unshown=0))


def forget_old_message(db: Connection, post: Post) -> None:
    same = posts.update().where(_row_of(post), posts.c.old_message_id == post.old_message_id)
    db.execute(same.values(old_channel_id=None, old_message_id=None))


def record_channel(db: Connection, post: Post) -> None:
    unsent = posts.update().where(_row_of(post), posts.c.message_id.is_(None))
    db.execute(unsent.values(channel_id=post.channel_id))


def drop_post(db: Connection, post: Post) -> None:
    db.execute(posts.delete().where(_row_of(post)))
