"""Each server's ratings. They follow from its stored results, and can always be made again."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import replace
from datetime import datetime
from itertools import starmap
from typing import NamedTuple

import sqlalchemy as sa
from openskill.models import PlackettLuce

from bot.features.race import queries, repeat_weights
from bot.features.race.placings import placed
from bot.features.race.refusals import RatingsRebuilding
from bot.features.race.tables import (
    Contest,
    Entrant,
    contests,
    entrants,
    past_ratings,
    ratings,
)
from bot.features.race.ties import rate_places
from bot.games.members import excluded_from
from bot.games.model import Transaction
from bot.games.rankings import Page, page_of
from bot.storage.database import Connection
from bot.storage.statements import lock_key, upsert

FIRST_RATING = 1000
_POINTS_PER_MU = 20
_MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    contests: int = 0

    @property
    def rating(self) -> int:
        """From `mu` alone: openskill's cautious ordinal rises with mere play, draws included."""
        return FIRST_RATING + round((self.mu - _MODEL.mu) * _POINTS_PER_MU)


def skill_in(db: Connection, guild_id: int, user_id: int) -> Skill:
    query = sa.select(*ratings.c[Skill._fields]).filter_by(guild_id=guild_id, user_id=user_id)
    return Skill(*db.execute(query).first() or ())


def rate(db: Connection, contest: Contest, now: datetime) -> None:
    """Add a result to its server's ratings."""
    field = queries.field(db, contest.id)
    if len(field) > 1 and any(one.score for one in field) and not contest.interrupted:
        weights = repeat_weights.weights(db, contest, field, now)
        field = [replace(one, weight=weight) for one, weight in zip(field, weights, strict=True)]
        queries.save_entrants(db, field, "weight")
    queries.update(db, contest, rated_order=queries.last_rated_order(db, contest.guild_id) + 1)
    entered = sa.select(entrants.c.user_id).filter_by(contest_id=contest.id)
    known = sa.select(ratings.c.user_id, *ratings.c[Skill._fields])
    known = known.where(ratings.c.guild_id == contest.guild_id, ratings.c.user_id.in_(entered))
    before = {user_id: Skill(*skill) for user_id, *skill in db.execute(known)}
    skills, excluded = dict(before), excluded_from(db, contest.guild_id)
    queries.save_rated(db, apply(contest, field, excluded, skills))
    save(db, contest.guild_id, dict(skills.items() - before.items()))


def _skill_of(one: Entrant, skills: Mapping[int, Skill]) -> Skill:
    if one.user_id:
        return skills.get(one.user_id, Skill())
    # A member who has been erased stays as strong as they were, so others keep what they earned.
    return Skill() if one.mu is None or one.sigma is None else Skill(one.mu, one.sigma)


def apply(
    contest: Contest, field: Sequence[Entrant], excluded: Set[int], skills: dict[int, Skill]
) -> list[Entrant]:
    """Bring `skills` up to date with a result, and return the entries that this changes."""
    places = placed(contest, [one for one in field if one.user_id not in excluded])
    noted = {one.seat: replace(one, rating=None, rating_change=None) for one in field}
    if len(places) > 1:
        before = [_skill_of(one, skills) for _, one in places]
        rated = rate_places(_MODEL, [skill[:2] for skill in before], [place for place, _ in places])
        for (_, one), old, full in zip(places, before, starmap(Skill, rated), strict=True):
            rating = change = None
            if one.user_id and one.weight:
                mu = old.mu + one.weight * (full.mu - old.mu)
                sigma = old.sigma + one.weight * (full.sigma - old.sigma)
                skills[one.user_id] = new = Skill(mu, sigma, old.contests + 1)
                rating, change = new.rating, new.rating - old.rating
            noted[one.seat] = replace(
                one, mu=old.mu, sigma=old.sigma, rating=rating, rating_change=change
            )
    return [noted[one.seat] for one in field if noted[one.seat] != one]


def save(db: Connection, guild_id: int, skills: Mapping[int, Skill]) -> None:
    if rows := [
        {"guild_id": guild_id, "user_id": user_id, "rating": skill.rating, **skill._asdict()}
        for user_id, skill in skills.items()
    ]:
        insert = upsert(db, ratings)
        new = {name: insert.excluded[name] for name in ("rating", *Skill._fields)}
        db.execute(insert.on_conflict_do_update(index_elements=ratings.primary_key, set_=new), rows)


def start_afresh(tx: Transaction, guild_id: int) -> bool:
    """Earlier results stay as they were announced, and count no more. False if nobody is rated."""
    lock_key(tx.db, guild_id)
    if queries.rebuild_token(tx.db, guild_id):
        raise RatingsRebuilding
    era = max(past_eras(tx.db, guild_id), default=0) + 1
    kept = "guild_id", "user_id", "rating", "contests"
    standing = sa.select(*ratings.c[kept], sa.literal(era)).where(ratings.c.guild_id == guild_id)
    if not tx.db.execute(standing.limit(1)).first():
        return False
    tx.db.execute(past_ratings.insert().from_select([*kept, "era"], standing))
    counted = contests.c.guild_id == guild_id, contests.c.rated_order.is_not(None)
    tx.db.execute(contests.update().where(*counted).values(rated_order=None))
    tx.db.execute(ratings.delete().filter_by(guild_id=guild_id))
    return True


def page(db: Connection, guild_id: int, rows: range, user_id: int | None) -> Page:
    details = {"value": ratings.c.rating, "days": ratings.c.contests}
    here = ratings.c.guild_id == guild_id
    return page_of(db, guild_id, ratings.c.rating, here, details, rows, user_id)


def past_eras(db: Connection, guild_id: int) -> list[int]:
    return list(db.scalars(sa.select(past_ratings.c.era).filter_by(guild_id=guild_id).distinct()))


def past_page(db: Connection, guild_id: int, era: int, rows: range, user_id: int | None) -> Page:
    past = past_ratings.c
    then = sa.and_(past.guild_id == guild_id, past.era == era)
    details = {"value": past.rating, "days": past.contests}
    return page_of(db, guild_id, past.rating, then, details, rows, user_id)
