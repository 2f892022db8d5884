"""Which message is a game's one board, and what each change owes it."""

import sqlalchemy as sa

from bot.chat.places import Place, RemoveMessage
from bot.games.delivery import note_delivery
from bot.games.events import ErasingPlayer, GameChanged, TurnTaken
from bot.games.model import SavedGame, Transaction
from bot.games.outbox import Job, owe
from bot.games.tables import games
from bot.games.values import Status

# Seconds. A chat reply shows the turn first; a player on the web costs nothing until they pause.
AFTER_A_TURN, AFTER_THE_LAST_TURN = 10, 2
_BOARDS_ERASED = 100

_PLACES = sa.select(*games.c[Place._fields]).where(games.c.message_id.is_not(None))
_UPDATE = games.update().filter_by(id=sa.bindparam("game_id"))
_REPLACE = _UPDATE.where(games.c.message_id.is_not_distinct_from(sa.bindparam("replaces")))


class RefreshBoard(Job, name="refresh board"):
    interval = 1
    game_id: int


def board_of(saved: SavedGame | None) -> Place | None:
    if not saved or saved.message_id is None:
        return None
    assert saved.channel_id
    return Place(saved.channel_id, saved.message_id, saved.token, saved.token_at)


def note_moving(tx: Transaction, game_id: int, channel_id: int) -> None:
    """Before the board is sent there, as it may arrive though the bot never hears that it did."""
    tx.db.execute(_UPDATE, {"game_id": game_id, "moving_to": channel_id})


def record_board(
    tx: Transaction, shown: SavedGame, guild_id: int | None, new: Place, replaces: Place | None
) -> None:
    """One message stays, and any other is removed. Give `guild_id` if its members can see it."""
    tx.lock(shown.player_id)
    where = {"guild_id": guild_id, "moving_to": None, **new._asdict()}
    if replaces and (shown.guild_id, shown.channel_id) == (guild_id, new.channel_id):
        del where["guild_id"], where["channel_id"]  # or SQLite would write three indexes again
    expected = {"game_id": shown.id, "replaces": replaces and replaces.message_id}
    if tx.db.execute(_REPLACE, expected | where).rowcount:
        if not replaces:
            note_delivery(tx, shown)
        elif replaces.message_id != new.message_id:
            owe(tx, RemoveMessage(replaces))
        return
    # Another process's reply may have got there first, and be newer or lower in the channel.
    old = board_of(now := tx.find(shown.id))
    rival = old.message_id if old and old.message_id != new.message_id else None
    if not now or (rival and (now.revision != shown.revision or rival > (new.message_id or 0))):
        owe(tx, RemoveMessage(new))
    else:
        record_board(tx, now, guild_id, new, old)


def after_turn(tx: Transaction, event: TurnTaken) -> None:
    owe(tx, RefreshBoard(event.saved.id), AFTER_THE_LAST_TURN if event.ended else AFTER_A_TURN)


def after_amendment(tx: Transaction, event: GameChanged) -> None:
    """An unplayed deal that makes way for another leaves no board behind."""
    saved = event.saved
    if not (event.ended and saved.mode.slot and not saved.game.log):
        owe(tx, RefreshBoard(saved.id))
    elif board := board_of(tx.find(saved.id)):
        tx.db.execute(_UPDATE, {"game_id": saved.id, "message_id": None, "token": None})
        owe(tx, RemoveMessage(board))


def remove_erased_boards(tx: Transaction, event: ErasingPlayer) -> None:
    """Those of the player's games in progress, and of their latest others."""
    theirs = _PLACES.where(games.c.user_id == event.user_id)
    latest = theirs.order_by(games.c.status != Status.PLAYING, games.c.id.desc())
    for row in tx.db.execute(latest.limit(_BOARDS_ERASED)).all():
        owe(tx, RemoveMessage(Place(*row)))
