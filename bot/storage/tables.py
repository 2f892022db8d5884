"""The schema. A change here needs a migration, and a test holds the two together."""

from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from bot.storage.records import Audience, Kind, ParState, Status

metadata = sa.MetaData()


class Utc(sa.TypeDecorator[datetime]):
    """An instant. SQLite keeps no zone, so both databases store plain UTC."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def _key(name: str, kind: Any, *references: sa.ForeignKey) -> sa.Column[Any]:
    return sa.Column(name, kind, *references, primary_key=True, autoincrement=False)


def _required(name: str, kind: Any, default: Any = None) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, default=default)


def _choice(options: type[StrEnum]) -> sa.Enum:
    return sa.Enum(options, native_enum=False, length=16)


def _game() -> sa.ForeignKey:
    return sa.ForeignKey("games.id", ondelete="CASCADE")


notes = sa.Table("notes", metadata, _key("name", sa.Text), _required("value", sa.Text))

players = sa.Table(
    "players",
    metadata,
    _key("user_id", sa.BigInteger),
    sa.Column("current_game_id", sa.Integer),
    _required("deck", sa.Text, "four-colour"),
    _required("text_board", sa.Boolean, False),
    _required("watchable", sa.Boolean, True),
)

challenges = sa.Table(
    "challenges",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    _required("variant", sa.Text),
    _required("day", sa.Date),
    _required("deal", sa.Integer),
    _required("line", sa.Text),
    _required("par", sa.Integer),
    _required("par_proved", sa.Boolean),
    _required("offered", sa.Boolean, False),
    sa.Index("challenges_by_day", "variant", "day", unique=True),
)

games = sa.Table(
    "games",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    _required("user_id", sa.BigInteger),
    _required("kind", _choice(Kind)),
    _required("variant", sa.Text),
    _required("deal", sa.Integer),
    sa.Column("cells", sa.Integer),
    _required("opening", sa.Text, ""),
    sa.Column("challenge_id", sa.Integer, sa.ForeignKey("challenges.id")),
    _required("log", sa.Text, ""),
    _required("revision", sa.Integer, 0),
    _required("status", _choice(Status), Status.PLAYING),
    _required("score", sa.Integer, 0),
    sa.Column("par", sa.Integer),
    _required("par_state", _choice(ParState), ParState.PENDING),
    _required("hinted", sa.Boolean, False),
    _required("helped", sa.Boolean, False),
    _required("hint_step", sa.Integer, 0),
    _required("plan", sa.Text, ""),
    _required("plan_proved", sa.Boolean, False),
    _required("private", sa.Boolean, False),
    _required("audience", _choice(Audience), Audience.DEFAULT),
    _required("peekable", sa.Boolean, False),
    sa.Column("guild_id", sa.BigInteger),
    sa.Column("channel_id", sa.BigInteger),
    sa.Column("message_id", sa.BigInteger),
    sa.Column("token", sa.Text),
    sa.Column("token_at", Utc),
    _required("updated_at", Utc),
    sa.Index("games_by_player", "user_id", "status"),
    sa.Index("games_by_server", "guild_id", "status"),
    sqlite_autoincrement=True,  # buttons name games by id, so an id is never used twice
)

# A channel's open table. The key allows only one.
open_tables = sa.Table(
    "open_tables",
    metadata,
    _key("channel_id", sa.BigInteger),
    sa.Column("game_id", sa.Integer, _game(), nullable=False, index=True),
)

table_moves = sa.Table(
    "table_moves",
    metadata,
    _key("game_id", sa.Integer, _game()),
    _key("revision", sa.Integer),
    sa.Column("user_id", sa.BigInteger, nullable=False, index=True),
    _required("moves", sa.Integer),
)

live_boards = sa.Table(
    "live_boards",
    metadata,
    _key("game_id", sa.Integer, _game()),
    _key("channel_id", sa.BigInteger),
    _required("guild_id", sa.BigInteger),
    sa.Column("message_id", sa.BigInteger),
    _required("opened_at", Utc),
)

suggestions = sa.Table(
    "suggestions",
    metadata,
    _key("game_id", sa.Integer, _game()),
    _key("user_id", sa.BigInteger),
    _required("revision", sa.Integer),
    _required("move", sa.Text),
)

servers = sa.Table(
    "servers",
    metadata,
    _key("guild_id", sa.BigInteger),
    sa.Column("channel_id", sa.BigInteger),
    _required("opens_at", sa.Time),
    _required("zone", sa.Text),
    sa.Column("role_id", sa.BigInteger),
    _required("variant", sa.Text),
    _required("enabled", sa.Boolean),
    sa.Column("last_day", sa.Date),
    sa.Column("next_post_at", Utc, index=True),
    _required("failures", sa.Integer),
    sa.Column("problem", sa.Text),
)

posts = sa.Table(
    "posts",
    metadata,
    _key("guild_id", sa.BigInteger),
    _key("day", sa.Date),
    sa.Column("challenge_id", sa.Integer, sa.ForeignKey("challenges.id"), nullable=False),
    _required("channel_id", sa.BigInteger),
    sa.Column("message_id", sa.BigInteger),
    _required("claimed_at", Utc),
    _required("lease_until", Utc),
)

attempts = sa.Table(
    "attempts",
    metadata,
    _key("user_id", sa.BigInteger),
    _key("challenge_id", sa.Integer, sa.ForeignKey("challenges.id")),
    sa.Column("game_id", sa.Integer, index=True),
    _required("finished", sa.Boolean, False),
    sa.Column("score", sa.Integer),
    _required("hinted", sa.Boolean, False),
)

# An attempt as one server counts it. Score and merit stay empty until it is ranked there.
entries = sa.Table(
    "entries",
    metadata,
    _key("user_id", sa.BigInteger),
    _key("challenge_id", sa.Integer, sa.ForeignKey("challenges.id")),
    _key("guild_id", sa.BigInteger),
    sa.Column("score", sa.Integer),
    _required("hinted", sa.Boolean, False),
    sa.Column("merit", sa.Integer),
    sa.Index("entries_by_merit", "guild_id", "challenge_id", "merit", "user_id"),
)

# Kept up to date with each result, so that no leaderboard has to add up history.
totals = sa.Table(
    "totals",
    metadata,
    _key("user_id", sa.BigInteger),
    _key("guild_id", sa.BigInteger),
    _key("variant", sa.Text),
    _key("period", sa.Text),
    _required("points", sa.Integer),
    _required("days", sa.Integer),
    sa.Index("totals_by_points", "guild_id", "variant", "period", "points", "user_id"),
)
