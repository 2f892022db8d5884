"""Changing standings after the fact, so that totals and posts follow."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

import sqlalchemy as sa

from bot.features.daily import periods, queries, results, servers, standings
from bot.features.daily.calendar import DAY
from bot.features.daily.challenges import open_in
from bot.features.daily.periods import SEASONS, Period
from bot.features.daily.tables import challenges, fresh_starts, server_results
from bot.games.events import VisibilityChanged
from bot.games.model import Transaction
from bot.storage.statements import insert_new, lock_key


@dataclass(frozen=True, slots=True)
class StandingsRevised:
    """Places may have changed in periods that are over."""

    guild_id: int


def redo_posts(tx: Transaction, guild_id: int, user_id: int, days: Iterable[date]) -> None:
    """The posts that show a member's results of these dates: in a table, a podium or a streak."""
    days = set(days)
    ends = days | {period.span(day)[1] for day in days for period in SEASONS}
    later = {servers.day_posted_after(tx.db, guild_id, end) for end in ends}
    later.update(standings.streaks_resting_on(tx.db, guild_id, user_id, days))
    for day in sorted(day for day in days | later if day):
        tx.publish(results.StandingsChanged(guild_id, day))
    tx.publish(StandingsRevised(guild_id))


def redo_posts_of(tx: Transaction, guild_id: int, user_id: int, since: date = date.min) -> None:
    """Of a member who has just been taken off the standings, or put back."""
    tx.publish(VisibilityChanged(guild_id, user_id))
    days = standings.days_entered(tx.db, user_id).get(guild_id, [])
    redo_posts(tx, guild_id, user_id, (day for day in days if day >= since))


def set_voided(
    tx: Transaction, guild_id: int, challenge_id: int, user_id: int, voided: bool
) -> bool:
    """Void or restore a member's result. False if this server has no such result."""
    tx.lock(user_id)
    lock_key(tx.db, guild_id)
    if not (result := standings.result_of(tx.db, guild_id, challenge_id, user_id)):
        return False
    if result.voided != voided:
        challenge, sign = queries.challenge(tx.db, challenge_id), -1 if voided else 1
        standings.set_voided(tx.db, guild_id, challenge_id, user_id, voided)
        earned = {user_id: results.points(result.score, challenge.par, result.hinted)}
        keys = periods.keys_on(tx.db, guild_id, challenge.day)
        standings.add_points(tx.db, guild_id, challenge.variant, keys, earned, sign)
        redo_posts(tx, guild_id, user_id, [challenge.day])
    return True


def start_afresh(tx: Transaction, guild_id: int) -> bool:
    """Begin new all-time tables with the open challenge. False if they began with it already."""
    lock_key(tx.db, guild_id)
    today = open_in(tx, guild_id)[1]
    old = periods.span_on(tx.db, guild_id, Period.ALL, today)
    if not insert_new(tx.db, fresh_starts, guild_id=guild_id, day=today):
        return False
    new = periods.span_on(tx.db, guild_id, Period.ALL, today)
    # A change of zone can leave results on a later date than the open one.
    since = sa.select(challenges.c.id).where(challenges.c.day.between(today, today + DAY * 2))
    for challenge in [queries.challenge(tx.db, one) for one in tx.db.scalars(since).all()]:
        query = sa.select(*server_results.c["user_id", "score", "hinted"])
        query = query.filter_by(guild_id=guild_id, challenge_id=challenge.id)
        rows = tx.db.execute(query.where(server_results.c.sort_key.is_not(None)))
        earned = {row.user_id: results.points(row.score, challenge.par, row.hinted) for row in rows}
        standings.add_points(tx.db, guild_id, challenge.variant, [old.key], earned, -1)
        standings.add_points(tx.db, guild_id, challenge.variant, [new.key], earned)
    return True
