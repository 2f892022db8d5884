"""Everything stored about one person, to export or to erase."""

from datetime import date
from typing import Any

import sqlalchemy as sa

from bot.storage.database import Connection
from bot.storage.tables import attempts, challenges, metadata

_TABLES = [table for table in metadata.sorted_tables if "user_id" in table.columns]


async def export(db: Connection, user_id: int) -> dict[str, list[dict[str, Any]]]:
    found = {}
    for table in _TABLES:
        query = sa.select(*(column for column in table.columns if column.name != "token"))
        if "challenge_id" in table.columns:
            query = query.add_columns(challenges.c.day.label("challenge_day"))
            query = query.outerjoin_from(table, challenges)
        rows = await db.execute(query.where(table.c.user_id == user_id))
        found[table.name] = [row._asdict() for row in rows]
    return found


async def erase(db: Connection, user_id: int, open_since: date) -> None:
    """Delete it all, but for the bare fact of an attempt at a challenge that may be open."""
    recent = sa.select(challenges.c.id).where(challenges.c.day >= open_since)
    still_open = attempts.c.challenge_id.in_(recent)
    await db.execute(
        attempts.update()
        .where(attempts.c.user_id == user_id, still_open)
        .values(game_id=None, finished=True, score=None, hinted=False)
    )
    for table in reversed(_TABLES):
        rows = table.delete().where(table.c.user_id == user_id)
        await db.execute(rows.where(~still_open) if table is attempts else rows)
