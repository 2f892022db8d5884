"""The closing time that members were promised, and posts whose unfinished work is in the outbox."""

import sqlalchemy as sa
from alembic import op

from bot.storage.migrations.format_0003.owed import may_be_sent, owe

_OWING = sa.text(
    "SELECT * FROM posts WHERE message_id IS NULL OR unshown > 0 OR old_message_id IS NOT NULL"
).columns(claimed_at=sa.DateTime)


def upgrade() -> None:
    op.add_column("servers", sa.Column("promised_until", sa.DateTime))
    op.add_column("servers", sa.Column("switched_on_at", sa.DateTime))
    op.execute("UPDATE servers SET promised_until = held_until")

    _owe_unfinished_work()
    op.drop_index("ix_posts_unshown", "posts")
    for column in ("claimed_at", "lease_until", "unshown", "old_channel_id", "old_message_id"):
        op.drop_column("posts", column)
    op.add_column("posts", sa.Column("role_id", sa.BigInteger))

    op.drop_index("entries_by_merit", "entries")
    op.rename_table("entries", "server_results")
    op.alter_column("server_results", "merit", new_column_name="sort_key")
    in_order = ["guild_id", "challenge_id", "sort_key", "user_id"]
    op.create_index("server_results_in_order", "server_results", in_order)


def _owe_unfinished_work() -> None:
    for post in op.get_bind().execute(_OWING).all():
        job = "daily post", {"guild_id": post.guild_id, "day": str(post.day)}
        owe(*job)
        if post.old_message_id:
            owe("remove message", {"place": [post.old_channel_id, post.old_message_id, None, None]})
        if not post.message_id:
            may_be_sent(*job, post.channel_id, f"daily:{post.challenge_id}", post.claimed_at)
