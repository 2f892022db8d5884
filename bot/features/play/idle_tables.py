"""A table that nobody plays at closes, so that it never blocks its channel for good."""

from datetime import timedelta

import sqlalchemy as sa

from bot.games.model import Transaction
from bot.games.tables import games, open_tables
from bot.games.turns import resigned

IDLE = timedelta(hours=6)
_AT_ONCE = 50


def close_idle_tables(tx: Transaction) -> float | None:
    """Returns the seconds until the next one could lapse."""
    query = sa.select(games.c.id, games.c.user_id, games.c.updated_at).join(open_tables)
    oldest = tx.db.execute(query.order_by(games.c.updated_at).limit(_AT_ONCE)).all()
    idle = [row for row in oldest if tx.now - row.updated_at >= IDLE]
    tx.lock(*(row.user_id for row in idle))
    for row in idle:
        if (saved := tx.find(row.id)) and saved.playing and saved.updated_at == row.updated_at:
            tx.save(saved, resigned(saved))
    return max(0, (oldest[0].updated_at + IDLE - tx.now).total_seconds()) if oldest else None
