"""Queries on contests and their entrants."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from bot.features.race.kinds import OPEN_TO_ALL, Kind
from bot.features.race.refusals import ContestGone
from bot.features.race.tables import (
    LIVE,
    Contest,
    ContestGame,
    Draw,
    Entrant,
    Outcome,
    Stage,
    contest_deals,
    contest_games,
    contests,
    entrants,
)
from bot.games.values import Par
from bot.storage.database import Connection
from bot.storage.shards import Shards
from bot.storage.statements import insert_new, lock_key

ENTRIES = sa.select(contests, entrants).join_from(entrants, contests)
# A range, since SQLite will not use an index for IS NOT NULL.
_AWAKE = contests.c.wake_at > datetime.fromtimestamp(0, UTC)
AWAITS_REBUILD = contests.c.rebuild_token > 0
PLAYED_BY = sa.and_(
    contest_games.c.contest_id == entrants.c.contest_id, contest_games.c.seat == entrants.c.seat
)
_OF_GAME = (
    ENTRIES.add_columns(contest_games)
    .join(contest_games, PLAYED_BY)
    .where(contest_games.c.game_id == sa.bindparam("game_id"))
)
_UPDATE_ENTRANT = entrants.update().where(
    entrants.c.contest_id == sa.bindparam("of"), entrants.c.seat == sa.bindparam("at")
)


class GameEntry(NamedTuple):
    contest: Contest
    entrant: Entrant
    game: ContestGame


def _entry_in(row: Sequence[Any]) -> tuple[Contest, Entrant]:
    split = len(contests.c)
    return Contest(*row[:split]), Entrant(*row[split:])


def entries(db: Connection, query: sa.Executable) -> list[tuple[Contest, Entrant]]:
    """The rows of a query that is built on ENTRIES."""
    return [_entry_in(row) for row in db.execute(query)]


def entry_of_game(db: Connection, game_id: int) -> GameEntry | None:
    row, split = db.execute(_OF_GAME, {"game_id": game_id}).first(), -len(contest_games.c)
    return GameEntry(*_entry_in(row[:split]), ContestGame(*row[split:])) if row else None


def games_of(db: Connection, one: Entrant) -> dict[int, ContestGame]:
    """By the number of their deal in the contest."""
    theirs = contest_games.select().filter_by(contest_id=one.contest_id, seat=one.seat)
    return {row.number: ContestGame(*row) for row in db.execute(theirs)}


def add_game(db: Connection, one: Entrant, game_id: int) -> None:
    row = ContestGame(game_id, one.contest_id, one.seat, one.played + 1, Outcome.PLAYING, None)
    db.execute(contest_games.insert(), row._asdict())


def end_game(db: Connection, game_id: int, outcome: Outcome, won_in: int | None = None) -> None:
    db.execute(
        contest_games.update().filter_by(game_id=game_id).values(outcome=outcome, won_in=won_in)
    )


def unended_games(db: Connection, contest_id: int, most: int) -> dict[int, int]:
    """Each one's player, by its id."""
    its = contest_games.c.contest_id == contest_id, contest_games.c.outcome == Outcome.PLAYING
    query = sa.select(contest_games.c.game_id, entrants.c.user_id).where(PLAYED_BY, *its)
    return dict(db.execute(query.where(entrants.c.user_id.is_not(None)).limit(most)).all())


def deals(db: Connection, contest_id: int) -> list[Draw]:
    query = contest_deals.select().filter_by(contest_id=contest_id).order_by("number")
    return [Draw(row.deal, Par(row.par_moves, row.par_state)) for row in db.execute(query)]


def add_deal(db: Connection, contest_id: int, number: int, drawn: Draw) -> None:
    par = {"par_moves": drawn.par.moves, "par_state": drawn.par.state}
    insert_new(db, contest_deals, contest_id=contest_id, number=number, deal=drawn.deal, **par)


def find(db: Connection, contest_id: int) -> Contest | None:
    row = db.execute(contests.select().filter_by(id=contest_id)).first()
    return Contest(*row) if row else None


def load(db: Connection, contest_id: int) -> Contest:
    if contest := find(db, contest_id):
        return contest
    raise ContestGone


def lock(db: Connection, contest_id: int) -> Contest:
    """One lock guards all of a server's contests and its ratings. Players are locked first."""
    lock_key(db, load(db, contest_id).guild_id)
    return load(db, contest_id)


def field(db: Connection, contest_id: int) -> list[Entrant]:
    query = entrants.select().filter_by(contest_id=contest_id).order_by(entrants.c.seat)
    return [Entrant(*row) for row in db.execute(query)]


def members_in(db: Connection, contest_id: int) -> list[int]:
    return [one.user_id for one in field(db, contest_id) if one.user_id]


def entrant(db: Connection, contest_id: int, user_id: int) -> Entrant | None:
    row = db.execute(entrants.select().filter_by(contest_id=contest_id, user_id=user_id)).first()
    return Entrant(*row) if row else None


def add(db: Connection, **values: object) -> Contest:
    added = db.execute(contests.insert().values(values).returning(contests.c.id))
    return load(db, added.scalar_one())


def update(db: Connection, contest: Contest, **changes: object) -> Contest:
    db.execute(contests.update().filter_by(id=contest.id).values(changes))
    return replace(contest, **changes)  # type: ignore[arg-type]


def drop(db: Connection, contest: Contest) -> None:
    db.execute(contests.delete().filter_by(id=contest.id))


def seat(db: Connection, contest: Contest, user_id: int, outcome: Outcome) -> None:
    last = sa.select(sa.func.max(entrants.c.seat)).filter_by(contest_id=contest.id)
    number = (db.scalar(last) or 0) + 1
    row = {"contest_id": contest.id, "seat": number, "user_id": user_id, "outcome": outcome}
    db.execute(entrants.insert().values(row))


def unseat(db: Connection, one: Entrant) -> None:
    db.execute(entrants.delete().filter_by(contest_id=one.contest_id, seat=one.seat))


def update_entrant(db: Connection, one: Entrant, **changes: object) -> None:
    db.execute(_UPDATE_ENTRANT, {"of": one.contest_id, "at": one.seat, **changes})


def save_entrants(db: Connection, changed: Sequence[Entrant], *columns: str) -> None:
    if rows := [
        {"of": one.contest_id, "at": one.seat, **{name: getattr(one, name) for name in columns}}
        for one in changed
    ]:
        db.execute(_UPDATE_ENTRANT, rows)


def save_rated(db: Connection, rated: Sequence[Entrant]) -> None:
    """Write what rating them has changed."""
    save_entrants(db, rated, "mu", "sigma", "rating", "rating_change")


def last_rated_order(db: Connection, guild_id: int) -> int:
    last = sa.select(sa.func.max(contests.c.rated_order)).filter_by(guild_id=guild_id)
    return db.scalar(last) or 0


def rebuild_token(db: Connection, guild_id: int) -> int | None:
    """None unless this server's ratings are being made again."""
    marked = sa.select(contests.c.guild_id, contests.c.rebuild_token).where(AWAITS_REBUILD)
    # Picked out here, or SQLite would walk all of the server's contests.
    return dict(db.execute(marked).all()).get(guild_id)


def commitments(db: Connection, user_id: int) -> int:
    """How many duels and races a member has opened or entered, and has yet to play out."""
    query = sa.select(sa.func.count()).join_from(entrants, contests)
    theirs = entrants.c.user_id == user_id, entrants.c.outcome == Outcome.PLAYING
    awaiting = contests.c.stage.in_(LIVE), contests.c.kind.not_in(OPEN_TO_ALL)
    return db.scalar(query.where(*theirs, *awaiting)) or 0


def in_play_for(db: Connection, user_id: int) -> list[tuple[Contest, Entrant]]:
    """The contests in which a member has a game to finish, or a deal to open."""
    theirs = entrants.c.user_id == user_id, entrants.c.outcome == Outcome.PLAYING
    return entries(db, ENTRIES.where(*theirs, contests.c.stage == Stage.PLAYING))


def invitations_to(db: Connection, user_id: int, host_id: int) -> list[Contest]:
    """Those that are unanswered, and those that came to nothing so lately that they are kept."""
    hosted = sa.select(entrants.c.contest_id).filter_by(user_id=host_id).correlate(None)
    invited = entrants.c.user_id == user_id, entrants.c.outcome == Outcome.INVITED
    query = ENTRIES.where(*invited, contests.c.id.in_(hosted))
    return [contest for contest, _ in entries(db, query)]


def is_in_play(db: Connection, deal: int) -> bool:
    query = sa.select(contests.c.id).join(contest_deals).filter_by(deal=deal)
    return db.scalars(query.where(contests.c.stage.in_(LIVE))).first() is not None


def tournament_in(db: Connection, guild_id: int) -> Contest | None:
    """The one that is on, or that is over and waits to repeat."""
    going_on = contests.c.stage.in_(LIVE) | contests.c.repeat_at.is_not(None)
    query = contests.select().where(_AWAKE, going_on).filter_by(kind=Kind.TOURNAMENT)
    # Kept off its index, or SQLite would walk all of the server's contests.
    found = db.execute(query.where(contests.c.guild_id + 0 == guild_id)).first()
    return Contest(*found) if found else None


def _awake_in(shards: Shards) -> sa.ColumnElement[bool]:
    return _AWAKE & shards.hold(contests.c.guild_id)


def awake(db: Connection, shards: Shards, by: datetime) -> list[int]:
    """The contests that are due to be checked by a time."""
    due = _awake_in(shards), contests.c.wake_at <= by
    return list(db.scalars(sa.select(contests.c.id).where(*due).order_by(contests.c.wake_at)))


def next_waking(db: Connection, shards: Shards) -> datetime | None:
    query = sa.select(contests.c.wake_at).where(_awake_in(shards))
    return db.scalars(query.order_by(contests.c.wake_at).limit(1)).first()


def wake_now(db: Connection, shards: Shards, now: datetime) -> None:
    not_yet_due = _awake_in(shards), contests.c.stage.in_(LIVE), contests.c.wake_at > now
    db.execute(contests.update().where(*not_yet_due).values(wake_at=now))


def _racing_in(shards: Shards) -> sa.ColumnElement[bool]:
    racing = contests.c.kind == Kind.RACE, contests.c.stage == Stage.PLAYING
    return sa.and_(_awake_in(shards), *racing)


def races_in_play(db: Connection, shards: Shards, seen_before: datetime | None = None) -> list[int]:
    unseen = contests.c.seen_at < seen_before if seen_before else sa.true()
    return list(db.scalars(sa.select(contests.c.id).where(_racing_in(shards), unseen)))


def mark_races_seen(db: Connection, shards: Shards, now: datetime, unless_before: datetime) -> None:
    lately = contests.c.seen_at.between(unless_before, now)
    db.execute(contests.update().where(_racing_in(shards), lately).values(seen_at=now))


def shown_by(db: Connection, message_id: int) -> Contest | None:
    """The open contest whose card this is. Those are few, and `wake_at` has an index."""
    row = db.execute(contests.select().where(_AWAKE).filter_by(card_id=message_id)).first()
    return Contest(*row) if row else None
