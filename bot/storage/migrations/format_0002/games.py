"""Free slips, difficulty, members' names, and the settings that features add."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    # Games that are already under way keep their scoring.
    op.add_column("games", sa.Column("free_slips", sa.Integer, nullable=False, server_default="0"))
    op.add_column("games", sa.Column("difficulty", sa.String(16)))
    op.add_column(
        "games",
        sa.Column("difficulty_asked", sa.Boolean, nullable=False, server_default=sa.false()),
    )
    op.create_table(
        "members",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False, index=True),
        sa.Column("name", sa.Text, nullable=False),
    )
    op.create_table(
        "server_languages",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("chosen", sa.Text, nullable=False),
        sa.Column("last_seen", sa.Text, nullable=False),
    )
    op.create_table(
        "player_settings",
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
