"""Outages, ratings that are being made again, and the messages that contests are owed."""

import sqlalchemy as sa
from alembic import op

from bot.storage.migrations.format_0003.owed import may_be_sent, owe


def upgrade() -> None:
    op.add_column(
        "contests", sa.Column("outage_seconds", sa.Double, nullable=False, server_default="0")
    )
    op.add_column("contests", sa.Column("rebuild_token", sa.BigInteger))
    op.create_index("ix_contests_rebuild_token", "contests", ["rebuild_token"])
    op.add_column("contests", sa.Column("call_id", sa.BigInteger))
    for flag in ("card_lost", "call_owed"):
        column = sa.Column(flag, sa.Boolean, nullable=False, server_default=sa.false())
        op.add_column("contests", column)
    op.execute("UPDATE contests SET card_lost = (card_id IS NULL)")
    _carry_over_messages()
    op.execute("UPDATE contests SET wake_at = NULL WHERE stage = 'FINISHED'")
    op.drop_column("contests", "claimed_at")


def _carry_over_messages() -> None:
    """A contest kept its `wake_at` until all of its messages were right."""
    awake = sa.text(
        "SELECT id, channel_id, stage, announced, claimed_at FROM contests"
        " WHERE wake_at IS NOT NULL"
    ).columns(claimed_at=sa.DateTime)
    for row in op.get_bind().execute(awake).all():
        fields = {"contest_id": row.id}
        owe("contest card", fields)
        if row.stage == "FINISHED" and not row.announced:
            owe("contest result", fields)
            if row.claimed_at:
                marker = f"contest-rematch:{row.id}"
                may_be_sent("contest result", fields, row.channel_id, marker, row.claimed_at)
