"""The closing time that members were promised, and the role that each post pinged."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    op.add_column("servers", sa.Column("promised_until", sa.DateTime))
    op.add_column("servers", sa.Column("switched_on_at", sa.DateTime))
    op.execute("UPDATE servers SET promised_until = held_until")
    op.add_column("posts", sa.Column("role_id", sa.BigInteger))
