"""The query behind a player's statistics."""

from typing import NamedTuple

import sqlalchemy as sa

from bot.storage.database import Connection
from bot.storage.records import Kind, ParState, Status
from bot.storage.tables import games


class Outcome(NamedTuple):
    deal: int
    won: bool | None  # None while in progress
    over_par: int | None
    par_unproved: bool
    assisted: bool


async def of_player(db: Connection, user_id: int, variant: str) -> list[Outcome]:
    """The games that belong in a player's records, oldest first. There may be many thousands."""
    query = (
        sa.select(
            games.c.deal,
            sa.case((games.c.status != Status.PLAYING, games.c.status == Status.WON)),
            games.c.score - games.c.par,
            games.c.par_state == ParState.BEST_KNOWN,
            games.c.hinted | games.c.helped,
        )
        .where(
            games.c.user_id == user_id,
            games.c.variant == variant,
            games.c.kind.in_([Kind.CASUAL, Kind.DAILY]),
            games.c.par_state != ParState.UNWINNABLE,
            games.c.log != "",
        )
        .order_by(games.c.id)
    )
    return list(map(Outcome._make, await db.execute(query)))
