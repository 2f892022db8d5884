"""What a server's recap may tell. Voids, exclusions and consent are read afresh each time."""

from collections.abc import Sequence
from dataclasses import asdict, fields
from hashlib import blake2b
from typing import NamedTuple

import sqlalchemy as sa

from bot.features.daily.tables import attempts, server_results
from bot.features.recap.consent import ALLOWED, SHOW_MOVES
from bot.features.recap.tables import CommonMistake, common_mistakes
from bot.games.members import is_shown
from bot.games.tables import games
from bot.games.values import Status
from bot.storage.database import Connection
from bot.storage.statements import put

FEWEST_PLAYERS = 3  # behind any fact about moves
MOST_GAMES = 1000  # of one server's daily, the first to be begun
_MISTAKE = tuple(field.name for field in fields(CommonMistake))


class Tally(NamedTuple):
    score: int | None  # None for those who began and have no ranked win
    hinted: bool
    players: int


class Entry(NamedTuple):
    user_id: int
    game_id: int
    score: int | None
    hinted: bool


class Finding(NamedTuple):
    games: int  # that may be shown
    is_current: bool
    mistake: CommonMistake | None = None


def _counted(guild_id: int, challenge_id: int) -> sa.ColumnElement[bool]:
    return sa.and_(
        server_results.c.guild_id == guild_id,
        server_results.c.challenge_id == challenge_id,
        ~server_results.c.voided,
        is_shown(server_results.c.user_id, guild_id),
    )


def tallies(db: Connection, guild_id: int, challenge_id: int) -> list[Tally]:
    result = server_results.c.score, server_results.c.hinted
    query = sa.select(*result, sa.func.count()).where(_counted(guild_id, challenge_id))
    return [Tally(*row) for row in db.execute(query.group_by(*result))]


def _entries(guild_id: int, challenge_id: int) -> sa.Select[int, int, int | None, bool]:
    same = (attempts.c[name] == server_results.c[name] for name in ("user_id", "challenge_id"))
    return (
        sa.select(
            server_results.c.user_id,
            attempts.c.game_id,
            server_results.c.score,
            server_results.c.hinted,
        )
        .join_from(server_results, attempts, sa.and_(*same))
        .join(games, games.c.id == attempts.c.game_id)
        .where(_counted(guild_id, challenge_id))
    )


def _allowed() -> sa.ColumnElement[bool]:
    consent = SHOW_MOVES.for_member(server_results.c.user_id)
    return sa.and_(consent == ALLOWED, games.c.status != Status.PLAYING, games.c.log != "")


def entry_of(db: Connection, guild_id: int, challenge_id: int, user_id: int) -> Entry | None:
    theirs = _entries(guild_id, challenge_id).where(server_results.c.user_id == user_id)
    return Entry(*row) if (row := db.execute(theirs).first()) else None


def best_entry(db: Connection, guild_id: int, challenge_id: int) -> Entry | None:
    """Of those that may be shown. Of equals, the first to be won."""
    wins = _entries(guild_id, challenge_id).where(_allowed(), server_results.c.score.is_not(None))
    order = server_results.c.sort_key.desc(), games.c.updated_at, games.c.id
    return Entry(*row) if (row := db.execute(wins.order_by(*order).limit(1)).first()) else None


def shown_games(db: Connection, guild_id: int, challenge_id: int) -> list[int]:
    shown = _entries(guild_id, challenge_id).where(_allowed()).with_only_columns(games.c.id)
    return list(db.scalars(shown.order_by(games.c.id).limit(MOST_GAMES)))


def logs_of(db: Connection, game_ids: Sequence[int]) -> list[tuple[int, int, str]]:
    """Each game's id, free slips and log."""
    query = sa.select(*games.c["id", "free_slips", "log"]).where(games.c.id.in_(game_ids))
    return [(row.id, row.free_slips, row.log) for row in db.execute(query.order_by(games.c.id))]


def _digest(game_ids: Sequence[int]) -> str:
    return blake2b(repr(list(game_ids)).encode(), digest_size=16).hexdigest()


def finding(db: Connection, guild_id: int, challenge_id: int) -> Finding:
    game_ids = shown_games(db, guild_id, challenge_id)
    if len(game_ids) < FEWEST_PLAYERS:
        return Finding(len(game_ids), True)
    where = {"guild_id": guild_id, "challenge_id": challenge_id, "games_digest": _digest(game_ids)}
    row = db.execute(sa.select(*common_mistakes.c[_MISTAKE]).filter_by(**where)).first()
    return Finding(len(game_ids), bool(row), CommonMistake(*row) if row and row.game_id else None)


def save_finding(
    db: Connection,
    guild_id: int,
    challenge_id: int,
    game_ids: Sequence[int],
    mistake: CommonMistake | None,
) -> None:
    where = {"guild_id": guild_id, "challenge_id": challenge_id, "games_digest": _digest(game_ids)}
    put(db, common_mistakes, **where, **asdict(mistake) if mistake else dict.fromkeys(_MISTAKE))
