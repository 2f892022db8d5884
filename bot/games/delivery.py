"""The moment at which a player first sees their game, in whichever front end."""

from dataclasses import dataclass

from bot.games.model import SavedGame, Transaction
from bot.games.tables import games


@dataclass(frozen=True, slots=True)
class BoardDelivered:
    """Published once for a game, with its player locked."""

    game_id: int


def note_delivery(tx: Transaction, saved: SavedGame) -> None:
    tx.lock(saved.player_id)
    first = games.update().filter_by(id=saved.id, delivered_at=None).values(delivered_at=tx.now)
    if tx.db.execute(first).rowcount:
        tx.publish(BoardDelivered(saved.id))
