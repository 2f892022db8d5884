"""Queries on live boards and suggested moves."""

from dataclasses import asdict
from datetime import datetime

import sqlalchemy as sa

from bot.storage.database import Connection, put
from bot.storage.records import LiveBoard, Status
from bot.storage.servers import Shards
from bot.storage.tables import games, live_boards, suggestions


async def _boards(db: Connection, condition: sa.ColumnElement[bool]) -> list[LiveBoard]:
    rows = await db.execute(live_boards.select().where(condition))
    return [LiveBoard(**row._asdict()) for row in rows]


async def of_game(db: Connection, game_id: int) -> list[LiveBoard]:
    return await _boards(db, live_boards.c.game_id == game_id)


async def lock_channel(db: Connection, channel_id: int) -> None:
    """Hold a channel, which has no row, to the end of a transaction. SQLite has one writer."""
    if db.dialect.name != "sqlite":
        await db.execute(sa.select(sa.func.pg_advisory_xact_lock(channel_id)))


async def in_channel(db: Connection, channel_id: int) -> list[LiveBoard]:
    return await _boards(db, live_boards.c.channel_id == channel_id)


async def games_shown(db: Connection, shards: Shards, idle_since: datetime | None) -> list[int]:
    """Games with a live board in these shards; given a time, only those whose boards can close."""
    query = sa.select(live_boards.c.game_id).where(shards.hold(live_boards.c.guild_id))
    if idle_since:
        idle = sa.and_(games.c.updated_at <= idle_since, live_boards.c.opened_at <= idle_since)
        query = query.join(games).where(idle | (games.c.status != Status.PLAYING))
    return list(await db.scalars(query.distinct()))


async def of_player(db: Connection, user_id: int) -> list[LiveBoard]:
    own = sa.select(games.c.id).where(games.c.user_id == user_id)
    return await _boards(db, live_boards.c.game_id.in_(own))


async def save(db: Connection, board: LiveBoard) -> None:
    await put(db, live_boards, **asdict(board))


async def drop(db: Connection, board: LiveBoard) -> None:
    await db.execute(
        live_boards.delete().where(
            live_boards.c.game_id == board.game_id,
            live_boards.c.channel_id == board.channel_id,
            live_boards.c.message_id.is_not_distinct_from(board.message_id),
        )
    )


async def suggest(db: Connection, game_id: int, revision: int, user_id: int, move: str) -> None:
    """Record a spectator's one vote, in place of any earlier one."""
    await put(db, suggestions, game_id=game_id, user_id=user_id, revision=revision, move=move)


async def votes(db: Connection, game_id: int, revision: int) -> list[tuple[str, int]]:
    """The moves suggested in this position, most votes first."""
    query = (
        sa.select(suggestions.c.move, sa.func.count())
        .where(suggestions.c.game_id == game_id, suggestions.c.revision == revision)
        .group_by(suggestions.c.move)
        .order_by(sa.func.count().desc(), suggestions.c.move)
    )
    return [(move, count) for move, count in await db.execute(query)]
