"""Queries on servers' results: one day's standings, and points over longer periods."""

from collections.abc import Iterable
from datetime import date

import sqlalchemy as sa

from bot.features.daily.tables import challenges, posts, server_results, totals
from bot.games.rankings import Page, page_of
from bot.storage.database import Connection, insert_new, upsert

_HINT_PENALTY = 1_000_000  # above any score, so that every hinted result ranks below the rest


def enter(db: Connection, guild_id: int, challenge_id: int, user_id: int) -> None:
    insert_new(db, server_results, guild_id=guild_id, challenge_id=challenge_id, user_id=user_id)


def entered_in(db: Connection, challenge_id: int, user_id: int) -> list[int]:
    query = sa.select(server_results.c.guild_id).where(
        server_results.c.challenge_id == challenge_id, server_results.c.user_id == user_id
    )
    return list(db.scalars(query.order_by(server_results.c.guild_id)))


def anyone_entered(db: Connection, guild_id: int, day: date) -> bool:
    that_day = sa.select(challenges.c.id).filter_by(day=day)
    entered = sa.exists().where(
        server_results.c.guild_id == guild_id, server_results.c.challenge_id.in_(that_day)
    )
    return bool(db.scalar(sa.select(entered)))


def posts_with(db: Connection, user_id: int) -> list[tuple[int, date]]:
    """The server and date of each post whose standings count this member."""
    query = sa.select(posts.c.guild_id, posts.c.day).where(
        server_results.c.user_id == user_id,
        server_results.c.sort_key.is_not(None),
        posts.c.guild_id == server_results.c.guild_id,
        posts.c.challenge_id == server_results.c.challenge_id,
    )
    return [(guild_id, day) for guild_id, day in db.execute(query)]


def nearest_results(
    db: Connection, guild_id: int, variant: str, first: date, last: date
) -> tuple[date | None, date | None]:
    """The nearest dates with a result on the server, before these and after them."""
    solved = sa.exists().where(
        server_results.c.guild_id == guild_id,
        server_results.c.challenge_id == challenges.c.id,
        server_results.c.sort_key.is_not(None),
    )
    day = challenges.c.day
    query = sa.select(day).where(challenges.c.variant == variant, solved).limit(1)
    return (
        db.scalar(query.where(day < first).order_by(day.desc())),
        db.scalar(query.where(day > last).order_by(day)),
    )


def rank(
    db: Connection, guild_id: int, challenge_id: int, user_id: int, score: int, hinted: bool
) -> bool:
    """Give a server's result its score, unless it already has one."""
    statement = server_results.update().where(
        server_results.c.guild_id == guild_id,
        server_results.c.challenge_id == challenge_id,
        server_results.c.user_id == user_id,
        server_results.c.score.is_(None),
    )
    sort_key = -score - hinted * _HINT_PENALTY
    result = db.execute(statement.values(score=score, hinted=hinted, sort_key=sort_key))
    return bool(result.rowcount)


def add_points(
    db: Connection, guild_id: int, variant: str, periods: Iterable[str], user_id: int, points: int
) -> None:
    row = {"guild_id": guild_id, "variant": variant, "user_id": user_id, "points": points}
    statement = upsert(db, totals).values([{**row, "period": p, "days": 1} for p in periods])
    db.execute(
        statement.on_conflict_do_update(
            index_elements=list(totals.primary_key),
            set_={"points": totals.c.points + points, "days": totals.c.days + 1},
        )
    )


def of_day(
    db: Connection, guild_id: int, challenge_id: int, rows: range, user_id: int | None = None
) -> Page:
    scope = sa.and_(
        server_results.c.guild_id == guild_id,
        server_results.c.challenge_id == challenge_id,
        server_results.c.sort_key.is_not(None),
    )
    details = {"value": server_results.c.score, "hinted": server_results.c.hinted}
    return page_of(db, server_results.c.sort_key, scope, details, rows, user_id)


def of_period(
    db: Connection, guild_id: int, variant: str, period: str, rows: range, user_id: int | None
) -> Page:
    scope = sa.and_(
        totals.c.guild_id == guild_id, totals.c.variant == variant, totals.c.period == period
    )
    details = {"value": totals.c.points, "days": totals.c.days}
    return page_of(db, totals.c.points, scope, details, rows, user_id)


def group_streak(db: Connection, guild_id: int, before: date) -> int:
    """How many posts in a row, up to this date, somebody in the server has solved."""
    sent = sa.and_(
        posts.c.guild_id == guild_id, posts.c.day < before, posts.c.message_id.is_not(None)
    )
    solved = sa.exists().where(
        server_results.c.guild_id == guild_id,
        server_results.c.challenge_id == posts.c.challenge_id,
        server_results.c.sort_key.is_not(None),
    )
    latest_miss = sa.select(posts.c.day).where(sent, ~solved).order_by(posts.c.day.desc()).limit(1)
    since = db.scalar(latest_miss) or date.min
    return db.scalar(sa.select(sa.func.count()).where(sent, posts.c.day > since)) or 0
