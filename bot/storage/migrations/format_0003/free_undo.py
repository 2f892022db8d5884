"""Whether undo is free in a game. Stored games keep the rule that they were played under."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    column = sa.Column("free_undo", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("games", column)
