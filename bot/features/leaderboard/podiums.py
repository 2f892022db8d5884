"""The podium of a week or a month.

Which post names it follows from the posts that were sent, and each of those is sent once.
"""

from dataclasses import dataclass
from datetime import date
from itertools import count

import sqlalchemy as sa

from bot.features.daily import servers, standings
from bot.features.daily.periods import SEASONS, Period
from bot.features.daily.tables import challenges, posts
from bot.games.rankings import Standing
from bot.storage.database import Connection

_SHOWN = 5  # or ties would push the board off a phone's screen
_WINNERS_AT_ONCE = 100


@dataclass(frozen=True, slots=True)
class Podium:
    period: Period
    day: date  # within it
    variant: str
    rows: list[Standing]
    has_more: bool  # who are tied with the last of the rows


def game_posted(db: Connection, guild_id: int, first: date, last: date) -> str | None:
    """The game that was posted on most of these days; of equals, the later."""
    sent = posts.c.guild_id == guild_id, posts.c.message_id.is_not(None)
    query = sa.select(challenges.c.variant).join_from(posts, challenges)
    query = query.where(*sent, posts.c.day.between(first, last))
    order = sa.func.count().desc(), sa.func.max(posts.c.day).desc()
    return db.scalars(query.group_by(challenges.c.variant).order_by(*order).limit(1)).first()


def _game_of(db: Connection, guild_id: int, period: Period, posted_on: date) -> str:
    variant = game_posted(db, guild_id, *period.span(posted_on))
    assert variant
    return variant


def named_on(db: Connection, guild_id: int, day: date) -> list[Podium]:
    """The podiums of a date's post: of the previous post's week and month, if those are over."""
    if not (previous := servers.post_before(db, guild_id, day)):
        return []
    found = []
    for period in SEASONS:
        if (key := period.key(previous.day)) != period.key(day):
            variant = _game_of(db, guild_id, period, previous.day)
            top = standings.of_period(db, guild_id, variant, key, range(_SHOWN + 1), None)
            if rows := [row for row in top.rows if row.place <= 3]:
                found += [Podium(period, previous.day, variant, rows[:_SHOWN], len(rows) > _SHOWN)]
    return found


def last_week(db: Connection, guild_id: int) -> date | None:
    """A date in the latest week whose podium a post has had to name."""
    latest = servers.post_before(db, guild_id, date.max)
    closing = latest and servers.post_before(db, guild_id, Period.WEEK.span(latest.day)[0])
    return closing.day if closing else None


def winners_of_week(db: Connection, guild_id: int, day: date) -> set[int]:
    variant, winners = _game_of(db, guild_id, Period.WEEK, day), set[int]()
    for start in count(0, _WINNERS_AT_ONCE):
        rows = range(start, start + _WINNERS_AT_ONCE)
        page = standings.of_period(db, guild_id, variant, Period.WEEK.key(day), rows, None)
        winners |= {row.user_id for row in page.rows if row.place == 1}
        if len(winners) < rows.stop:
            break
    return winners
