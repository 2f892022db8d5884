"""The record of a send whose outcome is not yet known, by which a message is sent only once."""

import hashlib
from datetime import datetime, timedelta
from typing import NamedTuple

import discord
import sqlalchemy as sa

from bot.chat.controls import control_ids
from bot.games.model import Transaction
from bot.games.outbox import Job
from bot.storage.database import Connection
from bot.storage.statements import insert_new
from bot.storage.tables import Utc, key, metadata, required

NONCE_MEMORY = timedelta(minutes=2)
_CLOCK_SKEW = timedelta(minutes=1)
_MESSAGES_SEARCHED = 1000

send_attempts = sa.Table(
    "send_attempts",
    metadata,
    key("name", sa.Text),
    key("fields", sa.Text),
    required("channel_id", sa.BigInteger),
    required("marker", sa.Text),
    required("first_tried_at", Utc),
)


class Attempt(NamedTuple):
    name: str
    fields: str
    channel_id: int
    marker: str
    first_tried_at: datetime

    @property
    def nonce(self) -> str:
        """The same for every try, so Discord drops a repeat of a request still in flight."""
        return hashlib.sha256(repr(tuple(self)).encode()).hexdigest()[:24]


def of(db: Connection, job: Job) -> Attempt | None:
    row = db.execute(send_attempts.select().filter_by(name=job.name, fields=job.fields)).first()
    return Attempt(*row) if row else None


def begin(tx: Transaction, job: Job, channel_id: int, marker: str) -> Attempt | None:
    """The attempt that is already recorded, or else a new one. None if it is for elsewhere."""
    new = Attempt(job.name, job.fields, channel_id, marker, tx.now)
    insert_new(tx.db, send_attempts, **new._asdict())
    attempt = of(tx.db, job)
    return attempt if attempt and attempt.channel_id == channel_id else None


def end(db: Connection, attempt: Attempt) -> None:
    db.execute(send_attempts.delete().filter_by(**attempt._asdict()))


async def find_sent(client: discord.Client, attempt: Attempt) -> int | None:
    """The id of the message that the attempt left in its channel."""
    channel = client.get_partial_messageable(attempt.channel_id)
    since = attempt.first_tried_at - _CLOCK_SKEW
    async for message in channel.history(limit=_MESSAGES_SEARCHED, after=since):
        texts = (one.content for one in message.components if isinstance(one, discord.TextDisplay))
        first_line = next(texts, "").partition("\n")[0]
        unasked = message.author == client.user and not message.interaction_metadata
        if unasked and attempt.marker in (*control_ids(message), first_line):
            return message.id
    return None
