"""Which message is a game's one board."""

from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from bot.games.events import ErasingPlayer
from bot.games.model import Transaction
from bot.games.tables import games
from bot.games.values import Status
from bot.storage.database import Connection


class BoardMessage(NamedTuple):
    guild_id: int | None  # None unless a server's members can see it
    channel_id: int
    message_id: int
    token: str | None  # edits the board for 15 minutes, where the channel cannot
    token_at: datetime | None


class BoardDelivered(NamedTuple):
    """A game's first board has reached its player."""

    game_id: int


class BoardsOrphaned(NamedTuple):
    messages: list[BoardMessage]


_BOARDS_TAKEN_DOWN = 100
_GAME = games.c.id == sa.bindparam("game_id")
_PLACE = sa.select(*games.c[BoardMessage._fields])
_READ = _PLACE.where(_GAME)
_READ_AND_HOLD = _READ.add_columns(games.c.revision).with_for_update(key_share=True)
_WRITE = games.update().where(_GAME)


def board_of(db: Connection, game_id: int) -> BoardMessage | None:
    row = db.execute(_READ, {"game_id": game_id}).first()
    return BoardMessage(*row) if row and row.message_id else None


def place_board(
    db: Connection, game_id: int, new: BoardMessage, replaces: BoardMessage | None, shown: int
) -> BoardMessage | None:
    """Record a board that shows this revision. Returns the message that is now one too many."""
    if not (row := db.execute(_READ_AND_HOLD, {"game_id": game_id}).first()):
        return new
    *place, revision = row
    old = BoardMessage(*place) if row.message_id and row.message_id != new.message_id else None
    overtaken = old and old.message_id != (replaces and replaces.message_id)
    if old and overtaken and (shown != revision or old.message_id > new.message_id):
        return new  # another process's reply got there first, and is newer or lower in the channel
    db.execute(_WRITE, {"game_id": game_id, **new._asdict()})
    return old


def note_orphans(tx: Transaction, event: ErasingPlayer) -> None:
    """The boards of an erased player's games in progress, and of their latest others."""
    query = _PLACE.where(
        games.c.user_id == event.user_id, games.c.message_id.is_not(None)
    ).order_by(games.c.status != Status.PLAYING, games.c.id.desc())
    rows = tx.db.execute(query.limit(_BOARDS_TAKEN_DOWN))
    tx.publish(BoardsOrphaned([BoardMessage(*row) for row in rows]))
