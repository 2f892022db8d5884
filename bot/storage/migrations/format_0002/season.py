"""Roles that the bot hands out, streak reminders, and what moderators decide."""

from typing import Any

import sqlalchemy as sa
from alembic import op


def _key(name: str, kind: Any = sa.BigInteger, index: bool = False) -> sa.Column[Any]:
    return sa.Column(name, kind, primary_key=True, autoincrement=False, index=index)


def upgrade() -> None:
    _moderation()
    op.create_table(
        "offered_roles",
        _key("guild_id"),
        _key("purpose", sa.String(16)),
        sa.Column("role_id", sa.BigInteger, nullable=False),
        sa.Column("user_id", sa.BigInteger, index=True),
        sa.Column("problem", sa.String(16)),
        sa.Column("problem_week", sa.Date),
    )
    op.create_table(
        "champions",
        _key("guild_id"),
        _key("user_id", index=True),
        _key("role_id"),
        sa.Column("given", sa.Boolean, nullable=False),
    )
    op.create_table(
        "streak_reminders",
        _key("user_id"),
        sa.Column("wanted", sa.Boolean, nullable=False),
        sa.Column("due_at", sa.DateTime, index=True),
        sa.Column("sent_for", sa.Date),
        sa.Column("refused", sa.Boolean, nullable=False),
    )


def _moderation() -> None:
    op.add_column("attempts", sa.Column("opened_at", sa.DateTime))
    op.add_column("attempts", sa.Column("seconds", sa.Integer))
    op.add_column("attempts", sa.Column("inputs", sa.Integer))
    op.add_column(
        "entries", sa.Column("voided", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.create_table("exclusions", _key("guild_id"), _key("user_id", index=True))
    op.create_table(
        "roll_calls",
        _key("guild_id"),
        _key("user_id", index=True),
        sa.Column("present", sa.Boolean, nullable=False),
        sa.Column("checked_at", sa.DateTime, nullable=False),
    )
    op.create_index("roll_calls_by_answer", "roll_calls", ["guild_id", "present", "user_id"])
    op.create_table("fresh_starts", _key("guild_id"), _key("day", sa.Date))
    op.create_table(
        "past_ratings",
        _key("guild_id"),
        _key("era", sa.Integer),
        _key("user_id", index=True),
        sa.Column("rating", sa.Integer, nullable=False),
        sa.Column("contests", sa.Integer, nullable=False),
    )
    op.create_index(
        "past_ratings_in_order", "past_ratings", ["guild_id", "era", "rating", "user_id"]
    )
    op.create_table(
        "house_rules",
        _key("guild_id"),
        sa.Column("private_games", sa.Boolean, nullable=False),
        sa.Column("results_in_thread", sa.Boolean, nullable=False),
    )
