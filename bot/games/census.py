"""How much the whole installation is being played."""

from datetime import datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from bot.games.tables import games
from bot.games.values import Status
from bot.storage.database import Connection

ACTIVE_FOR = timedelta(days=1)


class Census(NamedTuple):
    servers: int  # in which a game has been shown
    active_servers: int
    players: int
    active_players: int
    games: int
    games_in_progress: int


def take_census(db: Connection, now: datetime) -> Census:
    """One pass over every game, so it is not for each request."""
    active = games.c.updated_at > now - ACTIVE_FOR
    servers, players = (sa.func.count(sa.distinct(one)) for one in games.c["guild_id", "user_id"])
    query = sa.select(
        servers,
        servers.filter(active),
        players,
        players.filter(active),
        sa.func.count(),
        sa.func.count().filter(games.c.status == Status.PLAYING),
    )
    return Census(*db.execute(query).one())
