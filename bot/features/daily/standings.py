"""Queries on servers' results: one day's standings, and points over longer periods."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

import sqlalchemy as sa

from bot.features.daily.tables import posts, server_results, totals
from bot.storage.database import Connection, insert_new, upsert

_HINT_PENALTY = 1_000_000  # above any score, so that every hinted result ranks below the rest


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    user_id: int
    value: int  # a day's score, or a period's points
    hinted: bool = False
    days: int = 1


@dataclass(frozen=True, slots=True)
class Page:
    rows: list[Standing]
    players: int
    own: Standing | None


def enter(db: Connection, guild_id: int, challenge_id: int, user_id: int) -> None:
    insert_new(db, server_results, guild_id=guild_id, challenge_id=challenge_id, user_id=user_id)


def entered_in(db: Connection, challenge_id: int, user_id: int) -> list[int]:
    query = sa.select(server_results.c.guild_id).where(
        server_results.c.challenge_id == challenge_id, server_results.c.user_id == user_id
    )
    return list(db.scalars(query.order_by(server_results.c.guild_id)))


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
    return _page(db, server_results.c.sort_key, scope, details, rows, user_id)


def of_period(
    db: Connection, guild_id: int, variant: str, period: str, rows: range, user_id: int | None
) -> Page:
    scope = sa.and_(
        totals.c.guild_id == guild_id, totals.c.variant == variant, totals.c.period == period
    )
    details = {"value": totals.c.points, "days": totals.c.days}
    return _page(db, totals.c.points, scope, details, rows, user_id)


def _page(
    db: Connection,
    sort_key: sa.ColumnClause[int],
    scope: sa.ColumnElement[bool],
    details: Mapping[str, sa.ColumnElement[Any]],
    rows: range,
    user_id: int | None,
) -> Page:
    """Places are counted along an index, where a window function would sort every row."""
    assert sort_key.table is not None
    player = sort_key.table.c.user_id
    query = sa.select(sort_key, player, *details.values()).where(scope)

    def count(*conditions: sa.ColumnElement[bool]) -> int:
        return db.scalar(sa.select(sa.func.count()).where(scope, *conditions)) or 0

    def standing(place: int, row: Sequence[Any]) -> Standing:
        return Standing(place, row[1], **dict(zip(details, row[2:], strict=True)))

    # Earlier pages are skipped in the index alone, without fetching their rows.
    order = sort_key.desc(), player.desc()
    top = sa.select(sort_key, player).where(scope).order_by(*order).offset(rows.start).limit(1)
    from_top = query.where(sa.tuple_(sort_key, player) <= top.correlate(None).scalar_subquery())
    found = db.execute(from_top.order_by(*order).limit(len(rows))).all()
    places: dict[int, int] = {}
    if found and rows.start:  # a tie may have begun on an earlier page
        best, first = found[0][:2]
        places[best] = rows.start + 1 - count(sort_key == best, player > first)
    for position, row in enumerate(found, rows.start + 1):
        places.setdefault(row[0], position)
    shown = [standing(places[row[0]], row) for row in found]
    mine = db.execute(query.where(player == user_id)).first() if user_id else None
    if not mine:
        return Page(shown, count(), None)
    ahead = count(sort_key > mine[0])
    return Page(shown, ahead + count(sort_key <= mine[0]), standing(ahead + 1, mine))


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
