"""Whom to ask Discord about, and what follows when a member has left or come back."""

from collections.abc import Collection
from datetime import date, timedelta

import sqlalchemy as sa

from bot.features.daily import results, revising, servers
from bot.features.daily.challenges import open_in
from bot.features.daily.periods import Period
from bot.features.daily.tables import totals
from bot.features.leaderboard import podiums
from bot.games.members import members, membership_checks
from bot.games.model import Snapshot, Transaction
from bot.storage.statements import put

TRUSTED_FOR = timedelta(hours=1)
_ABSENT_AT_ONCE = 10
_POSTS_REDONE = timedelta(days=45)  # older ones stay as a record of their time


def leaders(view: Snapshot, guild_id: int) -> set[int]:
    """Those whom the latest post names, or a first page of standings would."""
    variant, today = open_in(view, guild_id)
    previous = servers.post_before(view.db, guild_id, today)
    tables: list[tuple[Period, date]] = [
        (period, today) for period in Period if period is not Period.TODAY
    ]
    tables += [(Period.TODAY, previous.day)] if previous else []
    pages = (results.leaderboard(view.db, guild_id, variant.id, *table) for table in tables)
    named = podiums.named_on(view.db, guild_id, today)
    return {
        row.user_id for rows in (*(p.rows for p in pages), *(p.rows for p in named)) for row in rows
    }


def to_check(view: Snapshot, guild_id: int, shown: Collection[int], asker_id: int) -> list[int]:
    """Those shown who were not checked lately, and a few of the absent, who may be back."""
    here = sa.select(membership_checks.c.user_id).filter_by(guild_id=guild_id)
    stale = membership_checks.c.checked_at <= view.now - TRUSTED_FOR
    trusted = view.db.scalars(here.where(membership_checks.c.user_id.in_(shown), ~stale)).all()
    absent = here.filter_by(present=False)
    longest = absent.where(stale).order_by(membership_checks.c.checked_at).limit(_ABSENT_AT_ONCE)
    back = view.db.scalars(absent.filter_by(user_id=asker_id)).all()
    return [*back, *sorted({*shown, *view.db.scalars(longest)} - {*trusted, asker_id})]


def note(tx: Transaction, guild_id: int, user_id: int, present: bool) -> None:
    tx.lock(user_id)
    who = {"guild_id": guild_id, "user_id": user_id}
    if not any(
        tx.db.execute(t.select().filter_by(**who).limit(1)).first() for t in (members, totals)
    ):
        return  # their data was deleted meanwhile
    was_present = tx.db.scalar(sa.select(membership_checks.c.present).filter_by(**who)) is not False
    put(tx.db, membership_checks, **who, present=present, checked_at=tx.now)
    if present != was_present:
        revising.redo_posts_of(tx, guild_id, user_id, since=(tx.now - _POSTS_REDONE).date())
