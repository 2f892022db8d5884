"""The daily's part in exporting and erasing a member's data."""

from typing import Any

import sqlalchemy as sa

from bot.features.daily import queries, revising, sharing, standings
from bot.features.daily.calendar import earliest_open_day
from bot.features.daily.tables import challenges
from bot.games.events import ErasingPlayer
from bot.games.model import Snapshot, Transaction
from bot.storage.prepared import Prepared

_DAY = Prepared(sa.select(challenges.c.day).filter_by(id=sa.bindparam("challenge_id")))


def date_and_seal_export(view: Snapshot, table: str, row: dict[str, Any]) -> None:
    if "challenge_id" in row:
        found = row["challenge_id"] and _DAY.first(view.db, challenge_id=row["challenge_id"])
        row["challenge_day"] = found.day if found else None
        if "deal" in row and found and found.day >= earliest_open_day(view.now):
            row["deal"] = None


def erase_attempts(tx: Transaction, event: ErasingPlayer) -> None:
    """And take the member off every post's standings and podiums."""
    for guild_id, days in sorted(standings.days_ranked(tx.db, event.user_id).items()):
        revising.redo_posts(tx, guild_id, days)
    sharing.take_down(tx, event.user_id)
    queries.erase_attempts(tx.db, event.user_id, earliest_open_day(tx.now))
