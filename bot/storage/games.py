"""Queries on games, their players and tables."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from bot.storage.database import Connection, insert_new, put
from bot.storage.records import Audience, GameRecord, Kind, Preferences, Status
from bot.storage.tables import (
    challenges,
    games,
    live_boards,
    open_tables,
    players,
    suggestions,
    table_moves,
)

_SHOWN_IN = (
    sa.select(sa.func.aggregate_strings(sa.cast(live_boards.c.channel_id, sa.Text), " "))
    .where(live_boards.c.game_id == games.c.id)
    .scalar_subquery()
)
_RECORDS = (
    sa.select(
        games,
        challenges.c.day,
        players.c.current_game_id,
        players.c.deck,
        players.c.text_board,
        players.c.watchable,
        _SHOWN_IN,
    )
    .join_from(games, players, players.c.user_id == games.c.user_id)
    .outerjoin(challenges)
)
_COLUMNS = games.columns.keys()
_PLAYING = games.c.status == Status.PLAYING

# Built once, because every move runs them.
_BY_ID = _RECORDS.where(games.c.id == sa.bindparam("game_id"))
_chooser = players.alias()
_CURRENT = _RECORDS.where(
    games.c.id
    == sa.select(_chooser.c.current_game_id)
    .where(_chooser.c.user_id == sa.bindparam("chooser"))
    .scalar_subquery()
)
_UPDATE = games.update().where(games.c.id == sa.bindparam("game_id"))
_UPDATE_AT = _UPDATE.where(games.c.revision == sa.bindparam("expected"))
_REVISION = sa.select(games.c.revision).where(games.c.id == sa.bindparam("game_id"))


def _record(row: Sequence[Any]) -> GameRecord:
    day, current, deck, text_board, watchable, shown_in = row[len(_COLUMNS) :]
    return GameRecord(
        **dict(zip(_COLUMNS, row, strict=False)),
        challenge_day=day,
        is_current=current == row[0],
        preferences=Preferences(deck, text_board, watchable),
        shown_in=tuple(sorted(map(int, (shown_in or "").split()))),
    )


async def _all(db: Connection, query: sa.Executable, **values: Any) -> list[GameRecord]:
    return [_record(row) for row in await db.execute(query, values)]


async def _one(db: Connection, query: sa.Executable, **values: Any) -> GameRecord | None:
    return next(iter(await _all(db, query, **values)), None)


async def get(db: Connection, game_id: int) -> GameRecord | None:
    return await _one(db, _BY_ID, game_id=game_id)


async def current(db: Connection, user_id: int) -> GameRecord | None:
    """The game that the player last opened."""
    return await _one(db, _CURRENT, chooser=user_id)


async def revision(db: Connection, game_id: int) -> int | None:
    found: int | None = await db.scalar(_REVISION, {"game_id": game_id})
    return found


async def in_progress(db: Connection, user_id: int) -> list[GameRecord]:
    """The player's own unfinished games: all but older dailies, latest first."""
    own = _RECORDS.where(games.c.user_id == user_id, _PLAYING).order_by(games.c.updated_at.desc())
    found = await _all(db, own.where(games.c.kind.in_([Kind.CASUAL, Kind.PRACTICE])))
    found += await _all(db, own.where(games.c.kind == Kind.DAILY).limit(2))
    return sorted(found, key=lambda record: record.updated_at, reverse=True)


async def watchable_in(
    db: Connection, guild_id: int, *, user_id: int | None = None, since: datetime | None = None
) -> list[GameRecord]:
    """Games in progress that were played in public, or shared, in this server."""
    played = sa.select(games.c.id).where(games.c.guild_id == guild_id, _PLAYING, ~games.c.private)
    shared = sa.select(live_boards.c.game_id).where(live_boards.c.guild_id == guild_id)
    query = _RECORDS.where(
        games.c.id.in_(sa.union(played, shared)),
        _PLAYING,
        games.c.kind != Kind.TABLE,
        games.c.audience != Audience.NOBODY,
        players.c.watchable,
    )
    if user_id:
        query = query.where(games.c.user_id == user_id)
    if since:
        query = query.where(games.c.updated_at >= since)
    return await _all(db, query.order_by(games.c.updated_at.desc()).limit(25))


async def create(db: Connection, **values: Any) -> int:
    game_id: int = (await db.execute(games.insert().returning(games.c.id), values)).scalar_one()
    return game_id


async def update(db: Connection, game_id: int, **values: Any) -> None:
    await db.execute(_UPDATE, {"game_id": game_id, **values})


async def update_at(db: Connection, game_id: int, expected: int, **values: Any) -> bool:
    """Change the game only if it is still at this revision."""
    result = await db.execute(_UPDATE_AT, {"game_id": game_id, "expected": expected, **values})
    return bool(result.rowcount)


async def move_board(db: Connection, game_id: int, replaces: int | None, **values: Any) -> bool:
    """Record a new board only if the one on record is still the one that it replaces."""
    statement = _UPDATE.where(games.c.message_id.is_not_distinct_from(replaces))
    return bool((await db.execute(statement, {"game_id": game_id, **values})).rowcount)


async def drop_leftovers(db: Connection, game_id: int) -> None:
    """Remove what only a game in progress needs."""
    for table in (open_tables, suggestions):
        await db.execute(table.delete().where(table.c.game_id == game_id))


async def lock_player(db: Connection, user_id: int) -> None:
    """Make sure of the player's row, and hold it to the end of the transaction."""
    await put(db, players, user_id=user_id)


async def make_current(db: Connection, user_id: int, game_id: int) -> None:
    await put(db, players, user_id=user_id, current_game_id=game_id)


async def preferences(db: Connection, user_id: int) -> Preferences:
    query = sa.select(players.c.deck, players.c.text_board, players.c.watchable)
    row = (await db.execute(query.where(players.c.user_id == user_id))).first()
    return Preferences(*row) if row else Preferences()


async def save_preferences(db: Connection, user_id: int, chosen: Preferences) -> None:
    await put(db, players, user_id=user_id, **asdict(chosen))


async def table_in(db: Connection, channel_id: int) -> GameRecord | None:
    query = _RECORDS.join(open_tables, open_tables.c.game_id == games.c.id)
    return await _one(db, query.where(open_tables.c.channel_id == channel_id))


async def open_table(db: Connection, channel_id: int, game_id: int) -> bool:
    return await insert_new(db, open_tables, channel_id=channel_id, game_id=game_id)


async def credit(db: Connection, game_id: int, revision: int, user_id: int, moves: int) -> None:
    values = {"game_id": game_id, "revision": revision, "user_id": user_id, "moves": moves}
    await db.execute(table_moves.insert(), values)


class Credit(NamedTuple):
    user_id: int
    moves: int
    last_revision: int


async def credits(db: Connection, game_id: int) -> list[Credit]:
    """Who has moved at a table, most moves first."""
    moves = sa.func.sum(table_moves.c.moves)
    query = (
        sa.select(table_moves.c.user_id, moves, sa.func.max(table_moves.c.revision))
        .where(table_moves.c.game_id == game_id)
        .group_by(table_moves.c.user_id)
        .order_by(moves.desc(), table_moves.c.user_id)
    )
    return [Credit(*row) for row in await db.execute(query)]
