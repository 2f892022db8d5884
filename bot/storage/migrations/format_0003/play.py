"""Changes to the play tables."""

from alembic import op


def upgrade() -> None:
    op.create_index("games_by_channel", "games", ["channel_id", "kind"])
