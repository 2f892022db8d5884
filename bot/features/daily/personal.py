"""The daily's part in exporting and erasing a member's data."""

from typing import Any

import sqlalchemy as sa

from bot.features.daily import queries, revising, sharing, standings
from bot.features.daily.calendar import earliest_open_day
from bot.features.daily.tables import challenges
from bot.games.events import ErasingPlayer
from bot.games.model import Snapshot, Transaction


def date_and_seal_export(view: Snapshot, tables: dict[str, list[dict[str, Any]]]) -> None:
    days = dict(view.db.execute(sa.select(challenges.c.id, challenges.c.day)).all())
    open_since = earliest_open_day(view.now)
    for row in (row for rows in tables.values() for row in rows if "challenge_id" in row):
        row["challenge_day"] = day = days.get(row["challenge_id"])
        if "deal" in row and day and day >= open_since:
            row["deal"] = None


def erase_attempts(tx: Transaction, event: ErasingPlayer) -> None:
    """And take the member off every post's standings and podiums."""
    for guild_id, days in sorted(standings.days_ranked(tx.db, event.user_id).items()):
        revising.redo_posts(tx, guild_id, days)
    sharing.take_down(tx, event.user_id)
    queries.erase_attempts(tx.db, event.user_id, earliest_open_day(tx.now))
