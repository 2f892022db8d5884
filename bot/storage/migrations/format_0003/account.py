"""The servers that have the bot."""

import sqlalchemy as sa
from alembic import op

_SYNCED = "commands of "


def upgrade() -> None:
    op.create_table(
        "joined_servers",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("application_id", sa.BigInteger, nullable=False),
    )
    db = op.get_bind()
    notes = db.scalars(sa.text("SELECT name FROM notes"))
    applications = [int(name.removeprefix(_SYNCED)) for name in notes if name.startswith(_SYNCED)]
    # Only a server with the bot can set up a daily or hold a contest. Where two applications have
    # used the database, it is unknown whose bot that was.
    if len(applications) == 1:
        known = sa.text(
            "INSERT INTO joined_servers SELECT guild_id, :application FROM"
            " (SELECT guild_id FROM servers WHERE channel_id IS NOT NULL"
            " UNION SELECT guild_id FROM contests) AS with_bot"
        )
        db.execute(known.bindparams(sa.bindparam("application", applications[0], sa.BigInteger)))
