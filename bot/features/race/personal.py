"""Contests' part in exporting and erasing a member's data."""

from typing import Any

from bot.features.race import clocks, queries, ratings, rules
from bot.features.race.modes import InContest
from bot.features.race.tables import ContestChanged, Outcome, Stage, contests, entrants
from bot.games.events import ErasingPlayer
from bot.games.model import Snapshot, Transaction
from bot.storage.database import lock_key

_RESULTS_REDRAWN = 25


def describe_and_seal_export(view: Snapshot, table: str, row: dict[str, Any]) -> None:
    if table == "entrants" and (contest := queries.find(view.db, row["contest_id"])):
        row.update(guild_id=contest.guild_id, kind=contest.kind, closed_at=contest.closed_at)
    elif table == "games" and row["kind"] == InContest.name:
        entry = queries.entry_of_game(view.db, row["id"])
        if entry and entry[0].stage is Stage.PLAYING:
            row["deal"] = None


def leave_contests(tx: Transaction, event: ErasingPlayer) -> None:
    """Erasing resigns. Results stay, with nobody's id, since others' ratings rest on them."""
    theirs = queries.ENTRIES.where(entrants.c.user_id == event.user_id)
    for guild_id in sorted({contest.guild_id for contest, _ in queries.entries(tx.db, theirs)}):
        lock_key(tx.db, guild_id)
    latest_first = queries.entries(tx.db, theirs.order_by(contests.c.id.desc()))
    for age, (contest, one) in enumerate(latest_first):
        if contest.stage is Stage.WAITING:
            rules.leave(tx, contest.id, event.user_id)
            continue
        nameless = dict.fromkeys(
            ["user_id", "game_id", "started_at", "active_at", "rating", "rating_change"]
        )
        queries.update_entrant(tx.db, one, **nameless)
        if contest.stage is Stage.PLAYING:
            skill = ratings.skill_in(tx.db, contest.guild_id, event.user_id)
            queries.update_entrant(tx.db, one, mu=skill.mu, sigma=skill.sigma)
            if one.playing:
                outcome = Outcome.RESIGNED if one.game_id else Outcome.ABSENT
                queries.update_entrant(tx.db, one, outcome=outcome)
            clocks.finish_if_over(tx, contest)
        if contest.stage is Stage.PLAYING or age < _RESULTS_REDRAWN:
            tx.publish(ContestChanged(contest.id))
