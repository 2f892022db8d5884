"""Contests' part in exporting and erasing a member's data."""

from typing import Any

import sqlalchemy as sa

from bot.features.race import clocks, queries, ratings, rebuilding, rules
from bot.features.race.jobs import KeepCall
from bot.features.race.modes import InContest
from bot.features.race.tables import ContestChanged, Outcome, Stage, contests, entrants, withdrawals
from bot.games.events import ErasingPlayer
from bot.games.model import Snapshot, Transaction
from bot.games.outbox import owe
from bot.storage.statements import lock_key

_RESULTS_REDRAWN = 25


def describe_and_seal_export(view: Snapshot, table: str, row: dict[str, Any]) -> None:
    if table == "entrants" and (contest := queries.find(view.db, row["contest_id"])):
        row.update(guild_id=contest.guild_id, kind=contest.kind, closed_at=contest.closed_at)
    elif table == "games" and row["kind"] == InContest.name:
        entry = queries.entry_of_game(view.db, row["id"])
        if entry and entry.contest.stage is Stage.PLAYING:
            row["deal"] = None


def leave_contests(tx: Transaction, event: ErasingPlayer) -> None:
    """Erasing resigns. Results stay, with nobody's id, since others' ratings rest on them."""
    db, theirs = tx.db, entrants.c.user_id == event.user_id
    servers = sa.select(contests.c.guild_id).join(entrants).where(theirs).distinct()
    for guild_id in (guild_ids := sorted(db.scalars(servers))):
        lock_key(db, guild_id)
    entered = queries.ENTRIES.where(theirs).order_by(contests.c.id.desc())
    for contest, _ in queries.entries(db, entered.where(contests.c.stage == Stage.WAITING)):
        rules.leave(tx, contest.id, event.user_id)
    in_play = queries.entries(db, entered.where(contests.c.stage == Stage.PLAYING))
    for contest, _ in {*in_play, *queries.entries(db, entered.limit(_RESULTS_REDRAWN))}:
        tx.publish(ContestChanged(contest.id))
        if contest.call_owed or contest.call_id:
            owe(tx, KeepCall(contest.id))
    personal = "user_id", "game_id", "started_at", "active_at", "rating", "rating_change"
    db.execute(entrants.update().where(theirs).values(dict.fromkeys(personal)))
    for contest, one in in_play:
        skill = ratings.skill_in(db, contest.guild_id, event.user_id)
        queries.update_entrant(db, one, mu=skill.mu, sigma=skill.sigma)
        if contest.format.open_entry:
            db.execute(withdrawals.insert().values(contest_id=contest.id, user_id=event.user_id))
        if one.playing:
            outcome = Outcome.RESIGNED if one.game_id else Outcome.ABSENT
            queries.update_entrant(db, one, outcome=outcome)
        clocks.finish_if_over(tx, contest)
    for guild_id in guild_ids:
        rebuilding.rebuild(tx, guild_id)  # or one that is under way would bring their rating back
