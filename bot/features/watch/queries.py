"""The tables of live boards and suggested moves, and their queries."""

from dataclasses import asdict, dataclass
from datetime import datetime

import sqlalchemy as sa

from bot.chat.places import Place
from bot.engine.moves import Move
from bot.games.model import SavedGame
from bot.games.tables import games, of_game
from bot.games.values import Status
from bot.storage.database import Connection
from bot.storage.shards import Shards
from bot.storage.statements import put
from bot.storage.tables import Utc, key, metadata, required

live_boards = sa.Table(
    "live_boards",
    metadata,
    key("game_id", sa.Integer, of_game()),
    key("channel_id", sa.BigInteger),
    required("guild_id", sa.BigInteger),
    sa.Column("message_id", sa.BigInteger),
    required("opened_at", Utc),
)

# Their messages stay in the channel, and name the player.
closed_live_boards = sa.Table(
    "closed_live_boards",
    metadata,
    key("game_id", sa.Integer, of_game()),
    key("message_id", sa.BigInteger),
    required("channel_id", sa.BigInteger),
    required("guild_id", sa.BigInteger),
)

suggestions = sa.Table(
    "suggestions",
    metadata,
    key("game_id", sa.Integer, of_game()),
    key("user_id", sa.BigInteger),
    required("revision", sa.Integer),
    required("move", sa.Text),
)

_OF_GAME = live_boards.select().where(live_boards.c.game_id == sa.bindparam("game_id"))
_VOTES = (
    sa.select(suggestions.c.move, sa.func.count())
    .filter_by(game_id=sa.bindparam("game_id"), revision=sa.bindparam("revision"))
    .group_by(suggestions.c.move)
    .order_by(sa.func.count().desc(), suggestions.c.move)
)


@dataclass(frozen=True, slots=True)
class LiveBoard:
    game_id: int
    channel_id: int
    guild_id: int
    message_id: int | None  # None while it is being posted
    opened_at: datetime


def boards_of_game(db: Connection, game_id: int) -> list[LiveBoard]:
    return [LiveBoard(*row) for row in db.execute(_OF_GAME, {"game_id": game_id})]


def board_in(db: Connection, game_id: int, channel_id: int) -> LiveBoard | None:
    row = db.execute(live_boards.select().filter_by(game_id=game_id, channel_id=channel_id)).first()
    return LiveBoard(*row) if row else None


def messages_of_player(db: Connection, user_id: int) -> list[Place]:
    """Of their live boards, open or closed."""
    queries = (
        sa.select(table.c.channel_id, table.c.message_id)
        .join_from(table, games)
        .where(games.c.user_id == user_id, table.c.message_id.is_not(None))
        for table in (live_boards, closed_live_boards)
    )
    return [Place(*row) for row in db.execute(sa.union(*queries))]


def boards_in_channel(db: Connection, channel_id: int) -> int:
    return db.scalar(sa.select(sa.func.count()).where(live_boards.c.channel_id == channel_id)) or 0


def boards_and_last_moves(db: Connection, shards: Shards) -> list[tuple[LiveBoard, datetime]]:
    """The live boards in these shards, each with the time of its game's last move."""
    query = sa.select(live_boards, games.c.updated_at).join(games)
    rows = db.execute(query.where(shards.hold(live_boards.c.guild_id)))
    return [(LiveBoard(*row[:-1]), row.updated_at) for row in rows]


def seen_in(db: Connection, guild_id: int, channel_id: int, whose: int | datetime) -> list[int]:
    """Games in progress, public in this server or shared here: one player's, or recent ones."""
    playing = games.c.status == Status.PLAYING
    played = sa.select(games.c.id).where(games.c.guild_id == guild_id, playing, ~games.c.private)
    shared = sa.select(live_boards.c.game_id).where(live_boards.c.channel_id == channel_id)
    query = (
        sa.select(games.c.id)
        .where(games.c.id.in_(sa.union(played, shared)), playing)
        .where(games.c.user_id == whose if isinstance(whose, int) else games.c.updated_at >= whose)
    )
    return list(db.scalars(query.order_by(games.c.updated_at.desc()).limit(25)))


def save_board(db: Connection, board: LiveBoard) -> None:
    put(db, live_boards, **asdict(board))


def drop_board(db: Connection, board: LiveBoard) -> None:
    db.execute(live_boards.delete().filter_by(game_id=board.game_id, channel_id=board.channel_id))
    if board.message_id:
        where = {"guild_id": board.guild_id, "channel_id": board.channel_id}
        put(db, closed_live_boards, game_id=board.game_id, message_id=board.message_id, **where)


def vote(db: Connection, saved: SavedGame, user_id: int, move: Move) -> None:
    """Record a spectator's one vote, in place of any earlier one."""
    put(db, suggestions, game_id=saved.id, user_id=user_id, revision=saved.revision, move=move.code)


def votes(db: Connection, saved: SavedGame) -> list[tuple[Move, int]]:
    """The moves suggested in this position, most votes first."""
    rows = db.execute(_VOTES, {"game_id": saved.id, "revision": saved.revision})
    return [(Move.from_code(code), count) for code, count in rows]


def games_voted_on(db: Connection, user_id: int) -> list[int]:
    return list(db.scalars(sa.select(suggestions.c.game_id).filter_by(user_id=user_id)))


def drop_votes(db: Connection, game_id: int) -> None:
    db.execute(suggestions.delete().where(suggestions.c.game_id == game_id))
