"""How long outages have interrupted a race, and which ratings are being made again."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    op.add_column(
        "contests", sa.Column("outage_seconds", sa.Double, nullable=False, server_default="0")
    )
    op.add_column("contests", sa.Column("rebuild_token", sa.BigInteger))
    op.create_index("ix_contests_rebuild_token", "contests", ["rebuild_token"])
