"""Who asks, whom a server's standings show, and by which names."""

from collections.abc import Iterable
from typing import NamedTuple

import sqlalchemy as sa

from bot.storage.database import Connection
from bot.storage.statements import put
from bot.storage.tables import ERASED_BY_ITS_FEATURE, Utc, key, metadata, required

members = sa.Table(
    "members",
    metadata,
    key("guild_id", sa.BigInteger),
    sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False, index=True),
    required("name", sa.Text),
)

# The server's own decision, which deleting one's data does not undo.
exclusions = sa.Table(
    "exclusions",
    metadata,
    key("guild_id", sa.BigInteger),
    sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False, index=True),
    info=ERASED_BY_ITS_FEATURE,
)

# Discord's latest answer to whether someone is still on the server.
membership_checks = sa.Table(
    "membership_checks",
    metadata,
    key("guild_id", sa.BigInteger),
    sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False, index=True),
    required("present", sa.Boolean),
    required("checked_at", Utc),
    sa.Index("membership_checks_by_answer", "guild_id", "present", "user_id"),
)


class Member(NamedTuple):
    user_id: int
    guild_id: int | None
    name: str  # as this server shows it


def remember_name(db: Connection, member: Member) -> None:
    """Only for those who enter something that the server ranks."""
    if member.guild_id:
        put(db, members, guild_id=member.guild_id, user_id=member.user_id, name=member.name)
        theirs = membership_checks.delete().filter_by(
            guild_id=member.guild_id, user_id=member.user_id
        )
        db.execute(theirs.filter_by(present=False))


def names_in(db: Connection, guild_id: int, user_ids: Iterable[int]) -> dict[int, str]:
    query = sa.select(members.c.user_id, members.c.name).filter_by(guild_id=guild_id)
    return dict(db.execute(query.where(members.c.user_id.in_(set(user_ids)))).all())


def excluded_from(db: Connection, guild_id: int) -> set[int]:
    return set(db.scalars(sa.select(exclusions.c.user_id).filter_by(guild_id=guild_id)))


def is_shown(
    user_id: sa.ColumnElement[int], guild_id: int | sa.BindParameter[int]
) -> sa.ColumnElement[bool]:
    """Whether a member has neither been excluded from a server's standings, nor left it."""
    excluded = sa.select(exclusions.c.user_id).filter_by(guild_id=guild_id)
    gone = sa.select(membership_checks.c.user_id).filter_by(guild_id=guild_id, present=False)
    return user_id.not_in(sa.union_all(excluded, gone))
