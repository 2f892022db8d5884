"""When a member who asked for it is told that their streak is about to lapse."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from bot.features.daily import queries, servers, streaks
from bot.features.daily.results import WonInTime
from bot.features.daily.tables import Challenge, server_results
from bot.features.daily_post.settings import Rescheduled
from bot.features.reminders.tables import streak_reminders
from bot.games.model import Snapshot, Transaction
from bot.games.outbox import Job, owe
from bot.games.services import Services
from bot.storage.database import Connection
from bot.storage.statements import put

HOURS_OF_NOTICE = 3
_NOTICE = timedelta(hours=HOURS_OF_NOTICE)
# A range, since SQLite will not use an index for IS NOT NULL.
_WAITING = streak_reminders.c.due_at > datetime.fromtimestamp(0, UTC)


class ReminderDue:
    """Somebody's streak needs a look."""


class OpenDm(Job, name="reminder channel"):
    user_id: int


class SendReminder(Job, name="reminder"):
    user_id: int
    channel_id: int


class Wish(NamedTuple):
    wanted: bool = False
    refused: bool = False


class Reminder(NamedTuple):
    challenge: Challenge
    closes_at: datetime
    streak: int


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


async def check_due_streaks(services: Services) -> float | None:
    """The seconds until the next is due."""
    store = services.store
    while not services.background.closing and (first := await store.database.read(earliest)):
        user_id, due_at = first
        if (wait := (due_at - store.clock()).total_seconds()) > 0:
            return wait
        await store.write(check_streak, user_id)
    return None


def check_streak(tx: Transaction, user_id: int) -> None:
    """Owe the reminder if it is due, and set the next look."""
    tx.lock(user_id)
    theirs = streak_reminders.update().filter_by(user_id=user_id)
    if not wish_of(tx.db, user_id).wanted or not (deadline := streaks.next_deadline(tx, user_id)):
        tx.db.execute(theirs.values(due_at=None))
        return
    notice_at = deadline.closes_at - _NOTICE
    tx.db.execute(theirs.values(due_at=notice_at if tx.now < notice_at else deadline.closes_at))
    if due(tx, user_id):
        servers.promise_closing(tx.db, deadline.guild_id)
        owe(tx, OpenDm(user_id))


def due(view: Snapshot, user_id: int) -> Reminder | None:
    row = view.db.execute(streak_reminders.select().filter_by(user_id=user_id, wanted=True)).first()
    if not row or not (deadline := streaks.next_deadline(view, user_id)) or not deadline.at_stake:
        return None
    challenge = queries.challenge_on(view.db, deadline.variant, deadline.day)
    if view.now < deadline.closes_at - _NOTICE or not challenge or row.sent_for == deadline.day:
        return None
    return Reminder(challenge, deadline.closes_at, deadline.streak)


def record_sent(tx: Transaction, user_id: int, reminder: Reminder) -> bool:
    tx.lock(user_id)
    theirs = streak_reminders.update().filter_by(user_id=user_id)
    return bool(tx.db.execute(theirs.values(sent_for=reminder.challenge.day)).rowcount)
