"""Medals and bests. They are worked out from the results, so voids and deletions need no upkeep."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from enum import IntEnum
from typing import NamedTuple

import sqlalchemy as sa

from bot.features.daily.tables import attempts, challenges, server_results
from bot.games.model import SavedGame, Snapshot
from bot.games.tables import games
from bot.games.values import Status
from bot.storage.database import Connection


class Medal(IntEnum):
    """By the days of one month on which a daily must be won."""

    BRONZE = 7
    SILVER = 15
    GOLD = 25


class Win(NamedTuple):
    game_id: int
    day: date


class EarlierWins(NamedTuple):
    wins: int
    best_margin: int | None  # over par, unaided and in the same mode


def medal_for(days: int) -> Medal | None:
    return max((medal for medal in Medal if medal <= days), default=None)


def next_medal(days: int) -> Medal | None:
    return min((medal for medal in Medal if days < medal), default=None)


def _voided_everywhere() -> sa.ColumnElement[bool]:
    """Of the attempt at a game. One server's moderators can't take away what another counts."""
    ranked = sa.exists().where(
        server_results.c.user_id == games.c.user_id,
        server_results.c.challenge_id == games.c.challenge_id,
    )
    counted = ranked.where(server_results.c.sort_key.is_not(None))
    return sa.and_(ranked.where(server_results.c.voided), ~counted)


def daily_wins(db: Connection, user_id: int) -> list[Win]:
    """Those that were in time, in any game, in the order in which they were won."""
    query = (
        sa.select(games.c.id, challenges.c.day)
        .join_from(attempts, challenges, attempts.c.challenge_id == challenges.c.id)
        .join(games, games.c.id == attempts.c.game_id)
        .where(attempts.c.user_id == user_id, attempts.c.score.is_not(None), ~_voided_everywhere())
    )
    return [Win(*row) for row in db.execute(query.order_by(games.c.updated_at, games.c.id))]


def days_by_month(wins: Iterable[Win]) -> dict[date, set[date]]:
    """By each month's first day."""
    months = defaultdict[date, set[date]](set)
    for win in wins:
        months[win.day.replace(day=1)].add(win.day)
    return months


def wins_before(view: Snapshot, saved: SavedGame) -> EarlierWins:
    """The player's wins on record in the same variant."""
    unaided = sa.and_(games.c.kind == saved.mode.name, ~games.c.hinted, ~games.c.helped)
    best = sa.func.min(games.c.score - games.c.par).filter(unaided, ~_voided_everywhere())
    when = saved.updated_at
    query = sa.select(sa.func.count(), best).where(
        games.c.user_id == saved.player_id,
        games.c.status == Status.WON,
        games.c.variant == saved.variant.id,
        games.c.kind.in_([mode.name for mode in view.modes.values() if mode.in_records]),
        (games.c.updated_at < when) | ((games.c.updated_at == when) & (games.c.id < saved.id)),
    )
    return EarlierWins(*view.db.execute(query).one())
