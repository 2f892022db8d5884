"""A member's own game, and a table at which a channel plays together."""

from typing import NamedTuple

import sqlalchemy as sa

from bot.games.events import ErasingPlayer, GameAmended
from bot.games.model import Mode, SavedGame, Transaction
from bot.games.tables import of_game
from bot.locales import _
from bot.storage.database import Connection
from bot.storage.tables import key, metadata, required

_TABLES_REDRAWN = 100

table_moves = sa.Table(
    "table_moves",
    metadata,
    key("game_id", sa.Integer, of_game()),
    key("revision", sa.Integer),
    sa.Column("user_id", sa.BigInteger, nullable=False, index=True),
    required("moves", sa.Integer),
)


class Casual(Mode):
    name = slot = "casual"
    asks_before_replacing = in_records = free_undo = True


class Table(Mode):
    name = "table"
    shared = free_undo = True
    listed = 0

    @property
    def tag(self) -> str:
        return _("table")

    def resign_warning(self, title: str) -> str:
        return _("Close **{title}** for everyone? It can't be opened again.", title=title)

    def after_turn(
        self, tx: Transaction, before: SavedGame, after: SavedGame, user_id: int
    ) -> None:
        if after.game is before.game:
            return
        moves = after.game.score - before.game.score
        if moves < 0:
            _take_off_credits(tx.db, after.id, -moves)
        credit = {"game_id": after.id, "revision": after.revision, "user_id": user_id}
        tx.db.execute(table_moves.insert().values(**credit, moves=max(moves, 0)))


def _take_off_credits(db: Connection, game_id: int, undone: int) -> None:
    """Moves undone for free come off the latest turns, whoever took those."""
    turns = sa.select(*table_moves.c["revision", "moves"]).filter_by(game_id=game_id)
    latest = turns.where(table_moves.c.moves > 0).order_by(table_moves.c.revision.desc())
    for revision, moves in db.execute(latest.limit(undone)).all():
        turn = table_moves.update().filter_by(game_id=game_id, revision=revision)
        db.execute(turn.values(moves=max(moves - undone, 0)))
        if (undone := undone - moves) <= 0:
            return


class Credit(NamedTuple):
    user_id: int
    moves: int
    last_revision: int


def credits_at(db: Connection, game_id: int) -> list[Credit]:
    """Who has moved at a table, most moves first."""
    moves = sa.func.sum(table_moves.c.moves)
    query = (
        sa.select(table_moves.c.user_id, moves, sa.func.max(table_moves.c.revision))
        .where(table_moves.c.game_id == game_id)
        .group_by(table_moves.c.user_id)
        .order_by(moves.desc(), table_moves.c.user_id)
    )
    return [Credit(*row) for row in db.execute(query)]


def note_lost_credits(tx: Transaction, event: ErasingPlayer) -> None:
    """Other hosts' tables at which an erased player moved are shown again, without them."""
    query = sa.select(table_moves.c.game_id).filter_by(user_id=event.user_id).distinct()
    latest = query.order_by(table_moves.c.game_id.desc()).limit(_TABLES_REDRAWN)
    for saved in map(tx.find, tx.db.scalars(latest).all()):
        if saved and saved.player_id != event.user_id:
            tx.publish(GameAmended(saved))
