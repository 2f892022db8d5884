"""Queries on servers' results: one day's standings, and points over longer periods."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from bot.features.daily.tables import challenges, posts, server_results, totals
from bot.games.members import is_shown
from bot.games.rankings import Page, page_of
from bot.storage.database import Connection
from bot.storage.statements import insert_new, upsert

_HINT_PENALTY = 1_000_000  # above any score, so that every hinted result ranks below the rest


class Result(NamedTuple):
    score: int
    hinted: bool
    voided: bool


def _counting(guild_id: int, challenge_id: int | sa.Column[int]) -> sa.ColumnElement[bool]:
    """A server's results of a challenge that have a score, and are not voided."""
    result = server_results.c
    its_own = result.guild_id == guild_id, result.challenge_id == challenge_id
    return sa.and_(*its_own, result.sort_key.is_not(None))


def enter(db: Connection, guild_id: int, challenge_id: int, user_id: int) -> None:
    insert_new(db, server_results, guild_id=guild_id, challenge_id=challenge_id, user_id=user_id)


def entered_in(db: Connection, challenge_id: int, user_id: int) -> list[int]:
    theirs = sa.select(server_results.c.guild_id).filter_by(user_id=user_id)
    return list(db.scalars(theirs.filter_by(challenge_id=challenge_id).order_by("guild_id")))


def anyone_entered(db: Connection, guild_id: int, day: date) -> bool:
    that_day = sa.select(challenges.c.id).filter_by(day=day)
    entered = sa.exists().where(
        server_results.c.guild_id == guild_id, server_results.c.challenge_id.in_(that_day)
    )
    return bool(db.scalar(sa.select(entered)))


def days_entered(db: Connection, user_id: int) -> dict[int, list[date]]:
    """The dates that a member began, on each server. A post counts those too."""
    query = sa.select(server_results.c.guild_id, challenges.c.day).join(challenges)
    query = query.where(server_results.c.user_id == user_id)
    days = defaultdict[int, list[date]](list)
    for guild_id, day in db.execute(query):
        days[guild_id].append(day)
    return dict(days)


def result_of(db: Connection, guild_id: int, challenge_id: int, user_id: int) -> Result | None:
    query = sa.select(*server_results.c[Result._fields]).where(server_results.c.score.is_not(None))
    query = query.filter_by(guild_id=guild_id, challenge_id=challenge_id, user_id=user_id)
    return Result(*row) if (row := db.execute(query).first()) else None


def set_voided(
    db: Connection, guild_id: int, challenge_id: int, user_id: int, voided: bool
) -> None:
    penalty = sa.case((server_results.c.hinted, _HINT_PENALTY), else_=0)
    sort_key = None if voided else -server_results.c.score - penalty
    change = server_results.update().values(voided=voided, sort_key=sort_key)
    db.execute(change.filter_by(guild_id=guild_id, challenge_id=challenge_id, user_id=user_id))


def nearest_results(
    db: Connection, guild_id: int, variant: str, first: date, last: date, *, as_posted: bool
) -> tuple[date | None, date | None]:
    """The nearest dates with a result on the server, before these and after them.

    With `as_posted`, a date that had a post is judged by that post's game.
    """
    solved = sa.exists().where(_counting(guild_id, challenges.c.id))
    day = challenges.c.day
    wanted: sa.ColumnElement[bool] = challenges.c.variant == variant
    if as_posted:
        posted = sa.select(posts.c.challenge_id).filter_by(guild_id=guild_id, day=day)
        wanted = sa.func.coalesce(challenges.c.id == posted.scalar_subquery(), wanted)
    query = sa.select(day).where(wanted, solved).limit(1)
    return (
        db.scalar(query.where(day < first).order_by(day.desc())),
        db.scalar(query.where(day > last).order_by(day)),
    )


def rank(
    db: Connection, guild_id: int, challenge_id: int, user_id: int, score: int, hinted: bool
) -> bool:
    """Give a server's result its score, unless it already has one."""
    theirs = {"guild_id": guild_id, "challenge_id": challenge_id, "user_id": user_id}
    unscored = server_results.update().filter_by(**theirs, score=None)
    sort_key = -score - hinted * _HINT_PENALTY
    return bool(db.execute(unscored.values(score=score, hinted=hinted, sort_key=sort_key)).rowcount)


def add_points(
    db: Connection,
    guild_id: int,
    variant: str,
    periods: Sequence[str],
    earned: Mapping[int, int],
    sign: int = 1,
) -> None:
    """Add one day's points of each member to these periods or, with a sign of -1, take them off."""
    if not earned:
        return
    where = {"guild_id": guild_id, "variant": variant}
    rows = [
        {**where, "period": period, "user_id": user_id, "points": points * sign, "days": sign}
        for user_id, points in earned.items()
        for period in periods
    ]
    statement = upsert(db, totals)
    sums = {name: totals.c[name] + statement.excluded[name] for name in ("points", "days")}
    db.execute(statement.on_conflict_do_update(index_elements=totals.primary_key, set_=sums), rows)
    if sign < 0:
        db.execute(totals.delete().filter_by(**where, points=0).where(totals.c.period.in_(periods)))


def of_day(
    db: Connection, guild_id: int, challenge_id: int, rows: range, user_id: int | None = None
) -> Page:
    scope = _counting(guild_id, challenge_id)
    details = {"value": server_results.c.score, "hinted": server_results.c.hinted}
    return page_of(db, guild_id, server_results.c.sort_key, scope, details, rows, user_id)


def of_period(
    db: Connection, guild_id: int, variant: str, period: str, rows: range, user_id: int | None
) -> Page:
    scope = sa.and_(
        totals.c.guild_id == guild_id, totals.c.variant == variant, totals.c.period == period
    )
    details = {"value": totals.c.points, "days": totals.c.days}
    return page_of(db, guild_id, totals.c.points, scope, details, rows, user_id)


def _unsolved(guild_id: int, *by: sa.ColumnElement[bool]) -> sa.ColumnElement[bool]:
    """Whether a post's challenge has no result that the server shows."""
    solvers = sa.select(server_results.c.user_id).where(
        _counting(guild_id, posts.c.challenge_id), is_shown(server_results.c.user_id, guild_id), *by
    )
    # For NOT EXISTS, PostgreSQL would read all of the server's results.
    return solvers.order_by(server_results.c.sort_key).limit(1).scalar_subquery().is_(None)


def group_streak(db: Connection, guild_id: int, before: date) -> int:
    """How many posts in a row, up to this date, somebody in the server has solved."""
    sent = sa.and_(
        posts.c.guild_id == guild_id, posts.c.day < before, posts.c.message_id.is_not(None)
    )
    missed = _unsolved(guild_id)
    latest_miss = sa.select(posts.c.day).where(sent, missed).order_by(posts.c.day.desc()).limit(1)
    since = db.scalar(latest_miss) or date.min
    return db.scalar(sa.select(sa.func.count()).where(sent, posts.c.day > since)) or 0


def streaks_resting_on(
    db: Connection, guild_id: int, user_id: int, days: Collection[date]
) -> Iterator[date]:
    """The posts whose server streak depends on whether a member's results of these dates count."""
    without_them = _unsolved(guild_id, server_results.c.user_id != user_id)
    query = sa.select(posts.c.day, without_them, _unsolved(guild_id)).filter_by(guild_id=guild_id)
    query = query.where(posts.c.day >= min(days, default=date.max), posts.c.message_id.is_not(None))
    depends = False
    for day, no_other_solver, no_solver in db.execute(query.order_by(posts.c.day)).all():
        if depends:
            yield day
        depends = (no_other_solver and day in days) or (depends and not no_solver)
