"""One table for shared results, puzzles and score cards, and the games dealt from a card."""

import sqlalchemy as sa
from alembic import op

from bot.storage.migrations.format_0003.owed import may_be_sent, owe

_COLUMNS = "kind, subject_id, user_id, guild_id, channel_id, message_id, sending"
_IN_DOUBT = sa.text(
    "SELECT id, puzzle_id, old.channel_id, posted_at FROM puzzle_posts old JOIN member_posts new"
    " ON subject_id = puzzle_id AND new.channel_id = old.channel_id"
    " WHERE kind = 'puzzle' AND old.message_id IS NULL ORDER BY id"
).columns(posted_at=sa.DateTime)


def upgrade() -> None:
    op.create_table(
        "member_posts",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("subject_id", sa.Integer, nullable=False),
        sa.Column("text", sa.Text),
        sa.Column("user_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("token", sa.Text),
        sa.Column("token_at", sa.DateTime),
        sa.Column("sending", sa.Boolean, nullable=False),
        sa.Index("member_posts_of_subject", "kind", "subject_id", "channel_id", unique=True),
        sqlite_autoincrement=True,
    )
    game, post = (sa.ForeignKey(f"{t}.id", ondelete="CASCADE") for t in ("games", "member_posts"))
    op.create_table(
        "score_card_tries",
        sa.Column("game_id", sa.Integer, game),
        sa.Column("card_id", sa.Integer, post, index=True),
        sa.Column("user_id", sa.BigInteger, nullable=False, index=True),
        sa.PrimaryKeyConstraint("game_id", "card_id"),
    )
    op.execute(
        f"INSERT INTO member_posts ({_COLUMNS}, token, token_at)"
        " SELECT 'result', game_id, user_id, old.guild_id, channel_id, message_id, FALSE, token,"
        " claimed_at FROM shared_results old JOIN attempts USING (user_id, challenge_id)"
        " WHERE game_id IS NOT NULL ORDER BY game_id, channel_id"
    )
    op.execute(
        f"INSERT INTO member_posts ({_COLUMNS})"
        " SELECT 'puzzle', puzzle_id, user_id, guild_id, channel_id, message_id,"
        " message_id IS NULL FROM puzzle_posts ORDER BY puzzle_id, channel_id"
    )
    for post_id, puzzle_id, channel_id, posted_at in op.get_bind().execute(_IN_DOUBT).all():
        job = "member post", {"post_id": post_id}
        owe(*job)
        may_be_sent(*job, channel_id, f"puzzle-try:{puzzle_id}", posted_at)
    op.drop_table("shared_results")
    op.drop_table("puzzle_posts")
