"""Puzzles, tries at them, ratings and shared posts."""

from typing import Any

import sqlalchemy as sa
from alembic import op


def _key(name: str, kind: Any, *references: sa.ForeignKey, index: bool = False) -> sa.Column[Any]:
    return sa.Column(name, kind, *references, primary_key=True, autoincrement=False, index=index)


def _part_of(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "puzzles",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("variant", sa.Text, nullable=False),
        sa.Column("deal", sa.Integer, nullable=False),
        sa.Column("cells", sa.Integer),
        sa.Column("opening", sa.Text, nullable=False),
        sa.Column("aim", sa.String(16), nullable=False),
        sa.Column("moves", sa.Integer),
        sa.Column("line", sa.Text, nullable=False),
        sa.Column("theme", sa.String(16)),
        sa.Column("mean", sa.Double, nullable=False),
        sa.Column("deviation", sa.Double, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("puzzles_by_rating", "puzzles", ["user_id", "variant", "mean"])
    in_stock = sa.text("user_id IS NULL")
    op.create_index(
        "one_puzzle_a_deal",
        "puzzles",
        ["variant", "deal"],
        unique=True,
        sqlite_where=in_stock,
        postgresql_where=in_stock,
    )
    op.create_table(
        "puzzle_tries",
        _key("game_id", sa.Integer, _part_of("games")),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("puzzle_id", sa.Integer, _part_of("puzzles"), nullable=False),
        sa.Column("guild_id", sa.BigInteger),
        sa.Column("is_first", sa.Boolean, nullable=False),
        sa.Column("standing", sa.String(16)),
        sa.Column("extra", sa.Integer, nullable=False),
        sa.Column("rating", sa.Integer),
        sa.Column("gain", sa.Integer),
    )
    op.create_index("tries_by_player", "puzzle_tries", ["user_id", "puzzle_id"])
    op.create_index("tries_by_puzzle", "puzzle_tries", ["puzzle_id", "guild_id"])
    op.create_table(
        "puzzle_ratings",
        _key("user_id", sa.BigInteger),
        sa.Column("mean", sa.Double, nullable=False),
        sa.Column("deviation", sa.Double, nullable=False),
        sa.Column("rating", sa.Integer, nullable=False),
    )
    op.create_table(
        "puzzle_entrants",
        _key("guild_id", sa.BigInteger),
        _key("user_id", sa.BigInteger, index=True),
    )
    op.create_table(
        "puzzle_posts",
        _key("puzzle_id", sa.Integer, _part_of("puzzles")),
        _key("channel_id", sa.BigInteger),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("posted_at", sa.DateTime, nullable=False),
    )
