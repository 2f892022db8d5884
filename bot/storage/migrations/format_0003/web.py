"""Sign-ins to the full-screen board."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    op.create_table(
        "sign_ins",
        sa.Column("token", sa.Text, primary_key=True),
        sa.Column("user_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("redeemed", sa.Boolean, nullable=False),
        sa.Column("signing_key", sa.Text, nullable=False),
        sa.Column("expires_at", sa.DateTime, nullable=False, index=True),
    )
    game = sa.ForeignKey("games.id", ondelete="CASCADE")
    op.create_table(
        "visits",
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("game_id", sa.Integer, game, primary_key=True, autoincrement=False, index=True),
        sa.Column("guild_id", sa.BigInteger),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("expires_at", sa.DateTime, nullable=False, index=True),
    )
