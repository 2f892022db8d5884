"""Queries on daily challenges, and on players' attempts at them."""

from collections.abc import Mapping
from datetime import date
from typing import Any, NamedTuple

import sqlalchemy as sa

from bot.storage.database import Connection, insert_new, put
from bot.storage.records import Attempt, Challenge, Status
from bot.storage.tables import attempts, challenges, entries, games, posts


async def _challenge(db: Connection, *conditions: sa.ColumnElement[bool]) -> Challenge | None:
    row = (await db.execute(challenges.select().where(*conditions))).first()
    return Challenge(**row._asdict()) if row else None


async def get(db: Connection, challenge_id: int) -> Challenge | None:
    return await _challenge(db, challenges.c.id == challenge_id)


async def on_day(db: Connection, variant: str, day: date) -> Challenge | None:
    return await _challenge(db, challenges.c.variant == variant, challenges.c.day == day)


async def with_deal(db: Connection, deal: int, since: date) -> Challenge | None:
    return await _challenge(db, challenges.c.deal == deal, challenges.c.day >= since)


async def add(db: Connection, **values: Any) -> None:
    """Store a challenge, unless another process has just stored one for that date."""
    await insert_new(db, challenges, **values)


async def mark_offered(db: Connection, challenge_id: int) -> None:
    unmarked = challenges.update().where(challenges.c.id == challenge_id, ~challenges.c.offered)
    await db.execute(unmarked.values(offered=True))


async def offered_days(db: Connection, variant: str) -> list[date]:
    query = sa.select(challenges.c.day).where(challenges.c.variant == variant, challenges.c.offered)
    return list(await db.scalars(query.order_by(challenges.c.day)))


async def attempt(db: Connection, challenge_id: int, user_id: int) -> Attempt | None:
    query = attempts.select().where(
        attempts.c.challenge_id == challenge_id, attempts.c.user_id == user_id
    )
    row = (await db.execute(query)).first()
    return Attempt(**row._asdict()) if row else None


async def save_attempt(db: Connection, challenge_id: int, user_id: int, **values: Any) -> None:
    await put(db, attempts, challenge_id=challenge_id, user_id=user_id, **values)


async def mark_spoiled(db: Connection, challenge_id: int, user_id: int) -> None:
    """A game that goes on after its solution has been seen is no unaided win."""
    statement = games.update().where(
        games.c.user_id == user_id,
        games.c.status == Status.PLAYING,
        games.c.challenge_id == challenge_id,
    )
    await db.execute(statement.values(hinted=True))


async def drop_bare_attempts(db: Connection, before: date) -> None:
    """Forget attempts with no game: they only barred a ranking while the challenge was open."""
    closed = sa.select(challenges.c.id).where(challenges.c.day < before)
    await db.execute(
        attempts.delete().where(attempts.c.game_id.is_(None), attempts.c.challenge_id.in_(closed))
    )


class DayPlayed(NamedTuple):
    day: date
    par: int
    score: int | None
    hinted: bool


async def days_played(db: Connection, user_id: int, variant: str) -> list[DayPlayed]:
    query = (
        sa.select(challenges.c.day, challenges.c.par, attempts.c.score, attempts.c.hinted)
        .join_from(attempts, challenges)
        .where(attempts.c.user_id == user_id, attempts.c.game_id.is_not(None))
        .where(challenges.c.variant == variant)
    )
    return [DayPlayed(*row) for row in await db.execute(query)]


async def servers_played_in(db: Connection, user_id: int) -> dict[int, date]:
    """Each server where the player has opened a challenge, with the first one's date."""
    query = (
        sa.select(entries.c.guild_id, sa.func.min(challenges.c.day))
        .join_from(entries, challenges)
        .where(entries.c.user_id == user_id)
        .group_by(entries.c.guild_id)
    )
    return dict((await db.execute(query)).all())


async def days_posted(db: Connection, since: Mapping[int, date], variant: str) -> list[date]:
    """The dates on which any of these servers, each from its own date on, posted this game."""
    wanted = (
        sa.and_(posts.c.guild_id == guild, posts.c.day >= day) for guild, day in since.items()
    )
    query = (
        sa.select(posts.c.day)
        .join(challenges)
        .where(sa.or_(sa.false(), *wanted), posts.c.message_id.is_not(None))
        .where(challenges.c.variant == variant)
    )
    return list(await db.scalars(query.distinct()))
