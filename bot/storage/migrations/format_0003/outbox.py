"""Jobs that are owed, and sends whose outcome is unknown."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    op.create_table(
        "outbox",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("fields", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "send_attempts",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("fields", sa.Text, primary_key=True),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("marker", sa.Text, nullable=False),
        sa.Column("first_tried_at", sa.DateTime, nullable=False),
    )
