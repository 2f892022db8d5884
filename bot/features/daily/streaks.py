"""A player's run of dailies."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

import sqlalchemy as sa

from bot.features.daily import calendar, servers
from bot.features.daily.tables import Server, attempts, challenges, posts, server_results
from bot.games.model import Snapshot
from bot.storage.database import Connection


class Streak(NamedTuple):
    current: int
    best: int


def streak_of(successes: Iterable[bool]) -> Streak:
    current = best = 0
    for success in successes:
        current = current + 1 if success else 0
        best = max(best, current)
    return Streak(current, best)


class DayPlayed(NamedTuple):
    day: date
    par: int
    score: int | None
    hinted: bool


@dataclass(frozen=True, slots=True)
class Dailies:
    played: dict[date, DayPlayed]
    missed: set[date]  # offered, now closed, and not won in time
    today: date

    @property
    def won(self) -> set[date]:
        return {day for day, played in self.played.items() if played.score is not None}

    @property
    def streak(self) -> Streak:
        return self.streak_on(date.max)

    def streak_on(self, last: date) -> Streak:
        won = self.won
        return streak_of(day in won for day in sorted(won | self.missed) if day <= last)


def dailies_of(view: Snapshot, user_id: int, variant: str) -> Dailies:
    """A day can be missed only if it was offered where this person plays."""
    played = {row.day: row for row in _days_played(view.db, user_id, variant)}
    first_days = _servers_played_in(view.db, user_id)
    offered = _days_to_play(view.db, first_days, variant)
    homes = servers.get_all(view.db, list(first_days))
    open_days = [calendar.open_day(server, view.now) for server in homes] or [view.now.date()]
    won, first_open = {day for day in played if played[day].score is not None}, min(open_days)
    missed = {day for day in offered if day < first_open} - won
    return Dailies(played, missed, max(*open_days, *played, date.min))


class Deadline(NamedTuple):
    """The next challenge on which a streak may depend."""

    variant: str
    day: date
    guild_id: int  # the last of the player's servers to close it
    closes_at: datetime
    streak: int
    at_stake: bool  # it has been offered, and can still be won


def next_deadline(view: Snapshot, user_id: int) -> Deadline | None:
    """In the game of the player's latest ranked win. None without a streak there."""
    theirs = sa.select(challenges.c.variant, challenges.c.day).join_from(attempts, challenges)
    theirs = theirs.where(attempts.c.user_id == user_id)
    wins = theirs.where(attempts.c.score.is_not(None)).order_by(challenges.c.day.desc())
    if not (latest := view.db.execute(wins.order_by(challenges.c.id).limit(1)).first()):
        return None
    if not (streak := dailies_of(view, user_id, latest.variant).streak.current):
        return None
    first_days = _servers_played_in(view.db, user_id)
    homes = servers.get_all(view.db, list(first_days)) or [Server(0)]
    day = max(latest.day + calendar.DAY, min(calendar.open_day(one, view.now) for one in homes))
    that_one = challenges.c.variant == latest.variant, challenges.c.day == day
    spent = view.db.execute(theirs.where(*that_one, attempts.c.finished)).first()
    at_stake = not spent and day in _days_to_play(view.db, first_days, latest.variant)
    closes_at, guild_id = max((calendar.closing(one, day), one.guild_id) for one in homes)
    return Deadline(latest.variant, day, guild_id, closes_at, streak, at_stake)


def _days_to_play(db: Connection, first_days: dict[int, date], variant: str) -> list[date]:
    return _days_posted(db, first_days, variant) or _days_offered(db, variant)


def _days_played(db: Connection, user_id: int, variant: str) -> list[DayPlayed]:
    query = (
        sa.select(challenges.c.day, challenges.c.par, attempts.c.score, attempts.c.hinted)
        .join_from(attempts, challenges)
        .where(attempts.c.user_id == user_id, attempts.c.game_id.is_not(None))
        .where(challenges.c.variant == variant)
    )
    return [DayPlayed(*row) for row in db.execute(query).all()]


def _servers_played_in(db: Connection, user_id: int) -> dict[int, date]:
    """Each server where the player has opened a challenge, with the first one's date."""
    query = (
        sa.select(server_results.c.guild_id, sa.func.min(challenges.c.day))
        .join_from(server_results, challenges)
        .where(server_results.c.user_id == user_id)
        .group_by(server_results.c.guild_id)
    )
    return dict(db.execute(query).all())


def _days_posted(db: Connection, since: dict[int, date], variant: str) -> list[date]:
    """The dates on which any of these servers, each from its own date on, posted this game."""
    wanted = (sa.and_(posts.c.guild_id == one, posts.c.day >= day) for one, day in since.items())
    query = (
        sa.select(posts.c.day)
        .join(challenges)
        .where(sa.or_(sa.false(), *wanted), posts.c.message_id.is_not(None))
        .where(challenges.c.variant == variant)
    )
    return list(db.scalars(query.distinct()).all())


def _days_offered(db: Connection, variant: str) -> list[date]:
    return list(db.scalars(sa.select(challenges.c.day).filter_by(variant=variant, offered=True)))
