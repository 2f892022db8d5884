"""The score to beat on a casual deal."""

import sqlalchemy as sa

from bot.features.race.queries import PLAYED_BY
from bot.features.race.tables import (
    Outcome,
    Stage,
    contest_deals,
    contest_games,
    contests,
    entrants,
)
from bot.games.members import is_shown
from bot.games.model import SavedGame, Snapshot
from bot.games.tables import games
from bot.games.values import Status

_IN_PUBLIC = sa.select(games.c.score).where(
    games.c.guild_id == sa.bindparam("guild_id"),  # set only where the server sees the board
    games.c.status == Status.WON,
    games.c.deal == sa.bindparam("deal"),
    games.c.variant == sa.bindparam("variant"),
    games.c.cells.is_not_distinct_from(sa.bindparam("cells")),
    games.c.user_id != sa.bindparam("user_id"),
    games.c.kind == sa.bindparam("kind"),
    ~(games.c.private | games.c.hinted | games.c.helped),
    is_shown(games.c.user_id, sa.bindparam("guild_id")),
)
_BEST_OF_A_DEAL = (  # the first along an index, however many played it
    sa.select(contest_games.c.won_in)
    .where(
        contest_games.c.contest_id == contest_deals.c.contest_id,
        contest_games.c.outcome == Outcome.WON,
        contest_games.c.number == contest_deals.c.number,
        PLAYED_BY,
        entrants.c.user_id != sa.bindparam("user_id"),
        ~entrants.c.voided,
        is_shown(entrants.c.user_id, sa.bindparam("guild_id")),
    )
    .order_by(contest_games.c.won_in)
    .limit(1)
)
_IN_CONTESTS = (
    sa.select(_BEST_OF_A_DEAL.scalar_subquery())
    .join_from(contest_deals, contests)
    .where(
        contest_deals.c.deal == sa.bindparam("deal"),
        contests.c.variant == sa.bindparam("variant"),
        contests.c.guild_id == sa.bindparam("guild_id"),
        contests.c.stage == Stage.FINISHED,
    )
)
_WITH_FEWER_CELLS, _WITH_USUAL_CELLS = (
    sa.select(sa.func.min(wins.subquery().c.score))
    for wins in (_IN_PUBLIC, sa.union_all(_IN_PUBLIC, _IN_CONTESTS))
)


def best_score(view: Snapshot, saved: SavedGame) -> int | None:
    """The fewest moves in which another member has won this deal, unaided, before this server."""
    setup, mode = saved.game.setup, saved.mode
    if not saved.guild_id or not mode.in_records or mode.fixed_par:
        return None
    same = {"deal": setup.deal, "variant": setup.variant.id, "cells": setup.cells}
    whose = {"guild_id": saved.guild_id, "user_id": saved.player_id, "kind": mode.name}
    query = _WITH_USUAL_CELLS if setup.cells is None else _WITH_FEWER_CELLS
    return view.db.execute(query, same | whose).scalar()
