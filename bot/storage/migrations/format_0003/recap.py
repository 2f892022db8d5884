"""The recap of a daily."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    op.create_table(
        "consent_questions",
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("game_id", sa.Integer, nullable=False),
    )
    challenge, game = sa.ForeignKey("challenges.id"), sa.ForeignKey("games.id", ondelete="CASCADE")
    op.create_table(
        "common_mistakes",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("challenge_id", sa.Integer, challenge, primary_key=True, autoincrement=False),
        sa.Column("games_digest", sa.Text, nullable=False),
        sa.Column("game_id", sa.Integer, game, index=True),
        sa.Column("number", sa.Integer),
        sa.Column("players", sa.Integer),
        sa.Column("better", sa.Text),
        sa.Column("extra", sa.Integer),
        sa.Column("exact", sa.Boolean),
    )
