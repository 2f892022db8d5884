"""A member's results on one server, and how each was made."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum, auto

import sqlalchemy as sa

from bot.features.daily import modes as daily_modes
from bot.features.daily.tables import Challenge, attempts, challenges, server_results
from bot.features.race import modes as race_modes
from bot.features.race import queries as race_queries
from bot.features.race.tables import contests, entrants
from bot.games.members import excluded_from, exclusions, members, names_in
from bot.games.tables import games
from bot.games.values import Par
from bot.storage.database import Connection

PAGE_SIZE = 5


class Source(StrEnum):
    DAILY = auto()
    CONTEST = auto()


@dataclass(frozen=True, slots=True)
class Result:
    source: Source
    id: int  # of its challenge or contest
    title: str
    day: date
    score: int | None  # of a win
    par: Par
    seconds: int | None
    inputs: int | None
    voided: bool
    hinted: bool = False


@dataclass(frozen=True, slots=True)
class Record:
    user_id: int
    name: str | None
    excluded: bool
    page: int
    results: list[Result]
    has_older: bool


def _dailies(db: Connection, guild_id: int, user_id: int, most: int) -> list[Result]:
    entry = server_results.c
    made = attempts.c.seconds, attempts.c.inputs, entry.voided, entry.hinted
    same = (attempts.c.user_id == entry.user_id) & (attempts.c.challenge_id == entry.challenge_id)
    query = (
        sa.select(challenges, entry.score, *made)
        .join_from(server_results, challenges)
        .outerjoin(attempts, same)
        .where(entry.guild_id == guild_id, entry.user_id == user_id, entry.score.is_not(None))
        .order_by(challenges.c.day.desc(), challenges.c.id.desc())
    )
    found = []
    for row in db.execute(query.limit(most)):
        challenge = Challenge(*row[: len(challenges.c)])
        title, par = daily_modes.title_of(challenge), daily_modes.par_of(challenge)
        found += [Result(Source.DAILY, row.id, title, row.day, row.score, par, *row[-len(made) :])]
    return found


def _contests(db: Connection, guild_id: int, user_id: int, most: int) -> list[Result]:
    """Those on which the present ratings rest."""
    rated = contests.c.guild_id == guild_id, contests.c.rated_order.is_not(None)
    query = race_queries.ENTRIES.where(*rated, entrants.c.user_id == user_id)
    found = []
    for contest, one in race_queries.entries(
        db, query.order_by(contests.c.rated_order.desc()).limit(most)
    ):
        assert contest.closed_at
        took = one.active_at - one.started_at if one.active_at and one.started_at else None
        played = race_queries.games_of(db, one).values()
        wins = [game for game in played if game.won_in is not None]
        deals = race_queries.deals(db, contest.id)
        pars = [deals[game.number - 1].par for game in wins] or [drawn.par for drawn in deals]
        inputs = sa.select(sa.func.sum(games.c.revision))
        result = Result(
            Source.CONTEST,
            contest.id,
            race_modes.title_of(contest),
            contest.closed_at.date(),
            score=sum(game.won_in or 0 for game in wins) if wins else None,
            par=Par.known(sum(par.moves or 0 for par in pars), all(par.proved for par in pars)),
            seconds=None if took is None else round(took.total_seconds()),
            inputs=db.scalar(inputs.where(games.c.id.in_(game.game_id for game in played))),
            voided=one.voided,
        )
        found.append(result)
    return found


def record_of(db: Connection, guild_id: int, user_id: int, page: int = 0) -> Record:
    start, end = page * PAGE_SIZE, (page + 1) * PAGE_SIZE
    both = [*_dailies(db, guild_id, user_id, end + 1), *_contests(db, guild_id, user_id, end + 1)]
    both.sort(key=lambda result: result.day, reverse=True)
    name = names_in(db, guild_id, [user_id]).get(user_id)
    excluded = user_id in excluded_from(db, guild_id)
    return Record(user_id, name, excluded, page, both[start:end], len(both) > end)


def excluded_names(db: Connection, guild_id: int) -> dict[int, str | None]:
    same = (members.c.guild_id == guild_id) & (members.c.user_id == exclusions.c.user_id)
    query = sa.select(exclusions.c.user_id, members.c.name).outerjoin(members, same)
    query = query.where(exclusions.c.guild_id == guild_id).order_by(exclusions.c.user_id)
    return dict(db.execute(query).all())
