"""Players and their games."""

import sqlalchemy as sa

from bot.games.values import Audience, ParState, Status
from bot.solver.results import Difficulty
from bot.storage.tables import Utc, choice, key, metadata, required


class _ModeName(sa.TypeDecorator[str]):
    """Stored in capitals, as every other choice is."""

    impl = sa.String(16)
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> str | None:
        return value and value.upper()

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> str | None:
        return value and value.lower()


def of_game() -> sa.ForeignKey:
    return sa.ForeignKey("games.id", ondelete="CASCADE")


players = sa.Table(
    "players",
    metadata,
    key("user_id", sa.BigInteger),
    sa.Column("current_game_id", sa.Integer),
)

games = sa.Table(
    "games",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    required("user_id", sa.BigInteger),
    required("kind", _ModeName),
    required("variant", sa.Text),
    required("deal", sa.Integer),
    sa.Column("cells", sa.Integer),
    required("opening", sa.Text, ""),
    sa.Column("challenge_id", sa.Integer, sa.ForeignKey("challenges.id")),  # the daily's
    required("log", sa.Text, ""),
    required("revision", sa.Integer, 0),
    required("status", choice(Status), Status.PLAYING),
    required("score", sa.Integer, 0),
    sa.Column("par", sa.Integer),
    required("par_state", choice(ParState), ParState.PENDING),
    required("hinted", sa.Boolean, False),
    required("helped", sa.Boolean, False),
    required("hint_step", sa.Integer, 0),
    required("plan", sa.Text, ""),
    required("plan_proved", sa.Boolean, False),
    required("private", sa.Boolean, False),
    required("audience", choice(Audience), Audience.DEFAULT),
    required("peekable", sa.Boolean, False),
    sa.Column("guild_id", sa.BigInteger),
    sa.Column("channel_id", sa.BigInteger),
    sa.Column("message_id", sa.BigInteger),
    sa.Column("token", sa.Text),
    sa.Column("token_at", Utc),
    sa.Column("moving_to", sa.BigInteger),  # a channel in which its board may have arrived
    sa.Column("delivered_at", Utc),  # when its player first saw it
    required("updated_at", Utc),
    required("free_slips", sa.Integer, 0),
    sa.Column("difficulty", choice(Difficulty)),
    required("difficulty_asked", sa.Boolean, False),
    sa.Column("lesson", sa.Text),
    required("free_undo", sa.Boolean, False),
    sa.Index("games_by_player", "user_id", "status"),
    sa.Index("games_by_server", "guild_id", "status"),
    sa.Index("games_by_channel", "channel_id", "kind"),
    sqlite_autoincrement=True,  # buttons name games by id, so an id is never used twice
)

# A channel's shared game. The key allows only one.
open_tables = sa.Table(
    "open_tables",
    metadata,
    key("channel_id", sa.BigInteger),
    sa.Column("game_id", sa.Integer, of_game(), nullable=False, index=True),
)
