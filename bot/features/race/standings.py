"""A few rows of a tournament's field, which is too large to load for a message."""

import sqlalchemy as sa

from bot.features.race.placings import placed
from bot.features.race.tables import Contest, Entrant, entrants
from bot.games.members import exclusions
from bot.storage.database import Connection

_SHORTFALL = -entrants.c.wins, entrants.c.over_par  # as `placings` orders them


def by_deals_played(db: Connection, contest: Contest) -> dict[int, int]:
    """How many entrants have played each number of deals, the most first."""
    played = entrants.c.played
    query = sa.select(played, sa.func.count()).filter_by(contest_id=contest.id).group_by(played)
    return dict(db.execute(query.order_by(played.desc())).all())


def newest(db: Connection, contest: Contest, played: int, most: int) -> list[Entrant]:
    query = entrants.select().filter_by(contest_id=contest.id, played=played)
    return [Entrant(*row) for row in db.execute(query.order_by(entrants.c.seat.desc()).limit(most))]


def _stands(contest: Contest) -> sa.ColumnElement[bool]:
    excluded = sa.exists().where(
        exclusions.c.guild_id == contest.guild_id, exclusions.c.user_id == entrants.c.user_id
    )
    return sa.and_(entrants.c.contest_id == contest.id, ~entrants.c.voided, ~excluded)


def count(db: Connection, contest: Contest, *conditions: sa.ColumnElement[bool]) -> int:
    """Of the results that stand."""
    query = sa.select(sa.func.count()).select_from(entrants).where(_stands(contest), *conditions)
    return db.scalar(query) or 0


def as_good_as(db: Connection, contest: Contest, one: Entrant) -> int:
    return count(db, contest, sa.tuple_(*_SHORTFALL) <= (-one.wins, one.over_par))


def place_of(db: Connection, contest: Contest, one: Entrant) -> int | None:
    """None if their result was voided, or they are excluded."""
    if not count(db, contest, entrants.c.seat == one.seat):
        return None
    return count(db, contest, sa.tuple_(*_SHORTFALL) < (-one.wins, one.over_par)) + 1


def leaders(db: Connection, contest: Contest, most: int) -> list[tuple[int, Entrant]]:
    """The best of those who won a deal, with their places."""
    query = entrants.select().where(_stands(contest), entrants.c.wins > 0)
    rows = db.execute(query.order_by(*_SHORTFALL, entrants.c.seat).limit(most))
    return placed(contest, [Entrant(*row) for row in rows])
