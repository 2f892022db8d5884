"""Score cards, and the games that were dealt from them."""

import sqlalchemy as sa
from alembic import op


def _part_of(column: str) -> sa.ForeignKey:
    return sa.ForeignKey(column, ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "score_cards",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("user_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("game_id", sa.Integer, _part_of("games.id"), nullable=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("token", sa.Text),
        sa.Column("token_at", sa.DateTime),
        sa.Column("kept", sa.Boolean, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("score_cards_of_game", "score_cards", ["game_id", "channel_id"], unique=True)
    op.create_table(
        "score_card_tries",
        sa.Column("game_id", sa.Integer, _part_of("games.id")),
        sa.Column("card_id", sa.Integer, _part_of("score_cards.id"), index=True),
        sa.Column("user_id", sa.BigInteger, nullable=False, index=True),
        sa.PrimaryKeyConstraint("game_id", "card_id"),
    )
