"""Who asks, and the names by which a server's standings show its members."""

from collections.abc import Iterable
from typing import NamedTuple

import sqlalchemy as sa

from bot.storage.database import Connection, put
from bot.storage.tables import key, metadata, required

members = sa.Table(
    "members",
    metadata,
    key("guild_id", sa.BigInteger),
    sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False, index=True),
    required("name", sa.Text),
)


class Member(NamedTuple):
    user_id: int
    guild_id: int | None
    name: str  # as this server shows it


def remember_name(db: Connection, member: Member) -> None:
    """Only for those who enter something that the server ranks."""
    if member.guild_id:
        put(db, members, guild_id=member.guild_id, user_id=member.user_id, name=member.name)


def names_in(db: Connection, guild_id: int, user_ids: Iterable[int]) -> dict[int, str]:
    query = sa.select(members.c.user_id, members.c.name).filter_by(guild_id=guild_id)
    return dict(db.execute(query.where(members.c.user_id.in_(set(user_ids)))).all())
