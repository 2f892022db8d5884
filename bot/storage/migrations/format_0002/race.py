"""Duels, races and ratings, and the index that finds a deal's best score."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    op.create_table(
        "contests",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("locale", sa.Text),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("variant", sa.Text, nullable=False),
        sa.Column("difficulty", sa.String(16)),
        sa.Column("minutes", sa.Integer, nullable=False),
        sa.Column("stage", sa.String(16), nullable=False),
        sa.Column("due_at", sa.DateTime, nullable=False),
        sa.Column("wake_at", sa.DateTime, index=True),
        sa.Column("seen_at", sa.DateTime, nullable=False),
        sa.Column("deal", sa.Integer),
        sa.Column("par_moves", sa.Integer),
        sa.Column("par_state", sa.String(16), nullable=False),
        sa.Column("card_id", sa.BigInteger),
        sa.Column("closed_at", sa.DateTime),
        sa.Column("rated_order", sa.Integer),
        sa.Column("claimed_at", sa.DateTime),
        sa.Column("announced", sa.Boolean, nullable=False),
        sa.Column("result_id", sa.BigInteger),
        sa.Column("rematch_id", sa.Integer),
        sa.Index("contests_by_server", "guild_id", "rated_order"),
        sa.Index("contests_by_deal", "deal", "guild_id"),
        sqlite_autoincrement=True,
    )
    contest = sa.ForeignKey("contests.id", ondelete="CASCADE")
    game = sa.ForeignKey("games.id", ondelete="SET NULL")
    op.create_table(
        "entrants",
        sa.Column("contest_id", sa.Integer, contest, primary_key=True, autoincrement=False),
        sa.Column("seat", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("user_id", sa.BigInteger, index=True),
        sa.Column("outcome", sa.String(16), nullable=False),
        sa.Column("game_id", sa.Integer, game, index=True),
        sa.Column("started_at", sa.DateTime),
        sa.Column("active_at", sa.DateTime),
        sa.Column("score", sa.Integer, nullable=False),
        sa.Column("home", sa.Integer, nullable=False),
        sa.Column("tenths", sa.Integer),
        sa.Column("voided", sa.Boolean, nullable=False),
        sa.Column("weight", sa.Double, nullable=False),
        sa.Column("mu", sa.Double),
        sa.Column("sigma", sa.Double),
        sa.Column("rating", sa.Integer),
        sa.Column("rating_change", sa.Integer),
    )
    op.create_table(
        "ratings",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False, index=True),
        sa.Column("mu", sa.Double, nullable=False),
        sa.Column("sigma", sa.Double, nullable=False),
        sa.Column("rating", sa.Integer, nullable=False),
        sa.Column("contests", sa.Integer, nullable=False),
        sa.Index("ratings_in_order", "guild_id", "rating", "user_id"),
    )
    op.create_index("games_by_deal", "games", ["guild_id", "status", "deal"])
