"""The spans of dates over which a server adds up points."""

from calendar import monthrange
from datetime import date
from enum import StrEnum
from typing import NamedTuple

import sqlalchemy as sa

from bot.features.daily.calendar import DAY
from bot.features.daily.tables import fresh_starts
from bot.storage.database import Connection


class Period(StrEnum):
    TODAY = "today"
    WEEK = "week"
    MONTH = "month"
    ALL = "all"

    def key(self, day: date) -> str:
        return {Period.WEEK: f"{day:%G-W%V}", Period.MONTH: f"{day:%Y-%m}"}.get(self, self.value)

    def span(self, day: date) -> tuple[date, date]:
        """The first and last dates of the period that holds this one."""
        match self:
            case Period.TODAY:
                return day, day
            case Period.WEEK:
                monday = day - DAY * day.weekday()
                return monday, monday + DAY * 6
            case Period.MONTH:
                return day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])
            case Period.ALL:
                return date.min, date.max


SEASONS = Period.WEEK, Period.MONTH  # each ends with a podium


class Span(NamedTuple):
    key: str  # of its totals
    first: date
    last: date


def span_on(db: Connection, guild_id: int, period: Period, day: date) -> Span:
    """The period that holds a date, on a server that may have started "all time" afresh."""
    if period is not Period.ALL:
        return Span(period.key(day), *period.span(day))
    starts = db.scalars(sa.select(fresh_starts.c.day).filter_by(guild_id=guild_id)).all()
    first = max((start for start in starts if start <= day), default=date.min)
    last = min((start - DAY for start in starts if start > day), default=date.max)
    return Span(period.value if first == date.min else f"{period.value} {first}", first, last)


def keys_on(db: Connection, guild_id: int, day: date) -> list[str]:
    """The totals to which a result of this date adds."""
    return [span_on(db, guild_id, one, day).key for one in Period if one is not Period.TODAY]
