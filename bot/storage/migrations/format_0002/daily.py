"""The daily's practice mode, reasons for problems, held challenges and messages to look after."""

import re

import sqlalchemy as sa
from alembic import op

_PROBLEMS = {
    "interrupted": "INTERRUPTED",
    "deleted": "CHANNEL_GONE",
    "archived": "ARCHIVED",
    "could not post": "NOT_ALLOWED",
}


def upgrade() -> None:
    _name_modes_and_problems()
    op.add_column("servers", sa.Column("held_until", sa.DateTime))
    op.add_column("servers", sa.Column("held_variant", sa.Text))
    op.add_column("posts", sa.Column("unshown", sa.Integer, nullable=False, server_default="0"))
    op.add_column("posts", sa.Column("old_channel_id", sa.BigInteger))
    op.add_column("posts", sa.Column("old_message_id", sa.BigInteger))
    op.create_index("ix_posts_unshown", "posts", ["unshown"])
    op.add_column(
        "attempts", sa.Column("gave_up", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("attempts", sa.Column("guild_id", sa.BigInteger))
    # Giving up a ranking marked the game as hinted, and not the attempt.
    op.execute(
        "UPDATE attempts SET gave_up = TRUE WHERE finished AND score IS NULL AND NOT hinted"
        " AND game_id IN (SELECT id FROM games WHERE games.hinted)"
    )
    op.create_table(
        "shared_results",
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column(
            "challenge_id",
            sa.Integer,
            sa.ForeignKey("challenges.id"),
            primary_key=True,
            autoincrement=False,
        ),
        sa.Column("channel_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("claimed_at", sa.DateTime, nullable=False),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("token", sa.Text),
    )


def _name_modes_and_problems() -> None:
    op.execute(
        "UPDATE games SET kind = 'DAILY_PRACTICE'"
        " WHERE kind = 'PRACTICE' AND challenge_id IS NOT NULL"
    )
    op.add_column("servers", sa.Column("problem_code", sa.Integer))
    db = op.get_bind()
    change = sa.text("UPDATE servers SET problem = :new, problem_code = :code WHERE problem = :old")
    for old in db.scalars(sa.text("SELECT DISTINCT problem FROM servers WHERE problem > ''")).all():
        new = next((name for words, name in _PROBLEMS.items() if words in old), "REFUSED")
        code = re.search(r"code (\d+)", old)
        db.execute(change, {"old": old, "new": new, "code": code and int(code[1])})
    with op.batch_alter_table("servers") as servers:
        servers.alter_column("problem", type_=sa.String(16))
