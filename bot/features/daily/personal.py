"""The daily's part in exporting and erasing a member's data."""

from typing import Any

import sqlalchemy as sa

from bot.features.daily import queries, results, servers, sharing, standings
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
    """And take the member off each post's standings, and off the podium of the post after it."""
    counted = standings.posts_with(tx.db, event.user_id)
    recaps = [(one, servers.day_posted_after(tx.db, one, day)) for one, day in counted]
    for guild_id, day in sorted({(one, day) for one, day in (*counted, *recaps) if day}):
        results.redo_post(tx, guild_id, day)
    sharing.take_down(tx, event.user_id)
    queries.erase_attempts(tx.db, event.user_id, earliest_open_day(tx.now))
