"""Queries on challenges, and on players' attempts at them."""

from dataclasses import asdict
from datetime import date

import sqlalchemy as sa

from bot.features.daily.tables import Attempt, Challenge, attempts, challenges
from bot.games.refusals import Refusal
from bot.games.tables import games
from bot.games.values import Status, to_codes
from bot.locales import N_
from bot.solver.results import Solution
from bot.storage.database import Connection
from bot.storage.statements import insert_new, put


class ChallengeGone(Refusal):
    sentence = N_("That challenge is gone. Today's is at /daily.")


def challenge(db: Connection, challenge_id: int) -> Challenge:
    if row := db.execute(challenges.select().filter_by(id=challenge_id)).first():
        return Challenge(*row)
    raise ChallengeGone


def challenge_of_game(db: Connection, game_id: int) -> Challenge:
    query = challenges.select().join(games).where(games.c.id == game_id)
    return Challenge(*db.execute(query).one())


def set_challenge_of_game(db: Connection, game_id: int, challenge_id: int) -> None:
    db.execute(games.update().filter_by(id=game_id).values(challenge_id=challenge_id))


def challenge_on(db: Connection, variant: str, day: date) -> Challenge | None:
    query = challenges.select().where(challenges.c.variant == variant, challenges.c.day == day)
    return Challenge(*row) if (row := db.execute(query).first()) else None


def known_deals(db: Connection, since: date, today: date) -> list[int]:
    """Without those that have been drawn ahead and shown to nobody."""
    known = sa.or_(challenges.c.offered, challenges.c.day <= today)
    return list(db.scalars(sa.select(challenges.c.deal).where(challenges.c.day >= since, known)))


def variants_offered(db: Connection, since: date) -> list[str]:
    query = sa.select(challenges.c.variant).where(challenges.c.offered, challenges.c.day >= since)
    return list(db.scalars(query.distinct()))


def add_challenge(db: Connection, variant: str, day: date, deal: int, win: Solution) -> None:
    """Store a challenge, unless another process has just stored one for that date."""
    line = to_codes(tuple(step.move for step in win.line))
    par = {"par": win.score, "par_proved": win.shortest}
    insert_new(db, challenges, variant=variant, day=day, deal=deal, line=line, **par)


def mark_offered(db: Connection, challenge_id: int) -> None:
    unmarked = challenges.update().where(challenges.c.id == challenge_id, ~challenges.c.offered)
    db.execute(unmarked.values(offered=True))


def attempt(db: Connection, challenge_id: int, user_id: int) -> Attempt | None:
    query = attempts.select().filter_by(challenge_id=challenge_id, user_id=user_id)
    return Attempt(*row) if (row := db.execute(query).first()) else None


def attempt_with(db: Connection, game_id: int) -> Attempt | None:
    query = attempts.select().filter_by(game_id=game_id)
    return Attempt(*row) if (row := db.execute(query).first()) else None


def save_attempt(db: Connection, attempt: Attempt) -> None:
    put(db, attempts, **asdict(attempt))


def unfinished_games(db: Connection, challenge_id: int, user_id: int) -> list[int]:
    query = sa.select(games.c.id).filter_by(user_id=user_id, challenge_id=challenge_id)
    return list(db.scalars(query.filter_by(status=Status.PLAYING)))


def _before(day: date) -> sa.ColumnElement[bool]:
    return attempts.c.challenge_id.in_(sa.select(challenges.c.id).where(challenges.c.day < day))


def drop_bare_attempts(db: Connection, before: date) -> None:
    """Forget attempts with no game: they only barred a ranking while the challenge was open."""
    db.execute(attempts.delete().where(attempts.c.game_id.is_(None), _before(before)))


def erase_attempts(db: Connection, user_id: int, open_since: date) -> None:
    """Leave only the bare fact of an attempt at a challenge that may be open."""
    db.execute(attempts.delete().where(attempts.c.user_id == user_id, _before(open_since)))
    blank = asdict(Attempt(user_id, 0, finished=True))
    del blank["challenge_id"]
    bare = attempts.update().values(blank)
    db.execute(bare.where(attempts.c.user_id == user_id))
