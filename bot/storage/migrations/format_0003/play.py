"""Changes to the play tables."""

import sqlalchemy as sa
from alembic import op

from bot.storage.migrations.format_0003.owed import owe


def upgrade() -> None:
    op.create_index("games_by_channel", "games", ["channel_id", "kind"])
    op.add_column("games", sa.Column("moving_to", sa.BigInteger))
    op.add_column("games", sa.Column("delivered_at", sa.DateTime))
    op.execute("UPDATE games SET delivered_at = updated_at WHERE message_id IS NOT NULL")
    game = sa.ForeignKey("games.id", ondelete="CASCADE")
    op.create_table(
        "closed_live_boards",
        sa.Column("game_id", sa.Integer, game, primary_key=True, autoincrement=False),
        sa.Column("message_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
    )
    _owe_live_boards()


def _owe_live_boards() -> None:
    """Any of them may have been left stale, or unposted, when the bot stopped."""
    boards = op.get_bind().execute(sa.text("SELECT game_id, channel_id FROM live_boards")).all()
    for game_id, channel_id in boards:
        owe("refresh live board", {"game_id": game_id, "channel_id": channel_id})
