"""Practice on a challenge is a mode of its own, and a server's problem is a reason."""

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
