"""When a member who asked for it is told that their streak is about to lapse."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from bot.features.daily import queries, servers, streaks
from bot.features.daily.posting import Rescheduled
from bot.features.daily.results import WonInTime
from bot.features.daily.tables import Challenge, server_results
from bot.features.season.tables import streak_reminders
from bot.games.languages import member_language
from bot.games.model import Transaction
from bot.storage.database import Connection
from bot.storage.statements import put

HOURS_OF_NOTICE = 3
# A range, since SQLite will not use an index for IS NOT NULL.
_WAITING = streak_reminders.c.due_at > datetime.fromtimestamp(0, UTC)


class ReminderDue:
    """Somebody's streak needs a look."""


class Wish(NamedTuple):
    wanted: bool = False
    refused: bool = False


class Reminder(NamedTuple):
    challenge: Challenge
    closes_at: datetime
    streak: int
    language: str


def wish_of(db: Connection, user_id: int) -> Wish:
    query = sa.select(*streak_reminders.c[Wish._fields]).filter_by(user_id=user_id)
    return Wish(*db.execute(query).first() or ())


def ask(tx: Transaction, user_id: int) -> None:
    tx.lock(user_id)
    wish = {"wanted": True, "refused": False, "due_at": tx.now}
    put(tx.db, streak_reminders, user_id=user_id, **wish)
    tx.publish(ReminderDue())


def stop(tx: Transaction, user_id: int, refused: bool = False) -> None:
    tx.lock(user_id)
    theirs = streak_reminders.update().filter_by(user_id=user_id)
    tx.db.execute(theirs.values(wanted=False, refused=refused, due_at=None))


def note_win(tx: Transaction, event: WonInTime) -> None:
    theirs = streak_reminders.update().filter_by(user_id=event.user_id, wanted=True)
    if tx.db.execute(theirs.values(due_at=tx.now)).rowcount:
        tx.publish(ReminderDue())


def note_rescheduling(tx: Transaction, event: Rescheduled) -> None:
    plays_there = sa.exists().where(
        server_results.c.user_id == streak_reminders.c.user_id,
        server_results.c.guild_id == event.guild_id,
    )
    theirs = streak_reminders.update().where(_WAITING, plays_there)
    if tx.db.execute(theirs.values(due_at=tx.now)).rowcount:
        tx.publish(ReminderDue())


def earliest(db: Connection) -> tuple[int, datetime] | None:
    query = sa.select(*streak_reminders.c["user_id", "due_at"]).where(_WAITING)
    row = db.execute(query.order_by(streak_reminders.c.due_at).limit(1)).first()
    return (row.user_id, row.due_at) if row else None


def claim(tx: Transaction, user_id: int) -> Reminder | None:
    """Set the next look. Noted before it is sent, a reminder can be lost, but never repeated."""
    tx.lock(user_id)
    row = tx.db.execute(streak_reminders.select().filter_by(user_id=user_id, wanted=True)).first()
    theirs = streak_reminders.update().filter_by(user_id=user_id)
    if not row or not (deadline := streaks.next_deadline(tx, user_id)):
        tx.db.execute(theirs.values(due_at=None))
        return None
    notice_at = deadline.closes_at - timedelta(hours=HOURS_OF_NOTICE)
    tx.db.execute(theirs.values(due_at=notice_at if tx.now < notice_at else deadline.closes_at))
    challenge = queries.challenge_on(tx.db, deadline.variant, deadline.day)
    if tx.now < notice_at or not deadline.at_stake or not challenge or row.sent_for == deadline.day:
        return None
    tx.db.execute(theirs.values(sent_for=deadline.day))
    servers.promise_closing(tx.db, deadline.guild_id)
    return Reminder(challenge, deadline.closes_at, deadline.streak, member_language(tx.db, user_id))
