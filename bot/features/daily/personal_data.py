"""The daily's part in exporting and erasing a member's data."""

from typing import Any

import sqlalchemy as sa

from bot.features.daily import queries, revising, standings
from bot.features.daily.calendar import earliest_open_day
from bot.features.daily.tables import challenges
from bot.games.events import ErasingPlayer
from bot.games.model import Snapshot, Transaction

_DAY = sa.select(challenges.c.day).filter_by(id=sa.bindparam("id"))


def date_and_seal_export(view: Snapshot, table: str, row: dict[str, Any]) -> None:
    if "challenge_id" in row:
        day = row["challenge_id"] and view.db.scalar(_DAY, {"id": row["challenge_id"]})
        row["challenge_day"] = day
        if "deal" in row and day and day >= earliest_open_day(view.now):
            row["deal"] = None


def erase_attempts(tx: Transaction, event: ErasingPlayer) -> None:
    """And take the member off every post's standings and podiums."""
    for guild_id, days in sorted(standings.days_entered(tx.db, event.user_id).items()):
        revising.redo_posts(tx, guild_id, event.user_id, days)
    queries.erase_attempts(tx.db, event.user_id, earliest_open_day(tx.now))
