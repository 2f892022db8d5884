"""Where a message is, and the job of removing it. A feature's rules may use both."""

from datetime import datetime
from typing import NamedTuple

from bot.games.outbox import Job


class Place(NamedTuple):
    channel_id: int
    message_id: int | None = None  # None until it has been sent
    token: str | None = None  # of an interaction, which reaches its answer for 15 minutes
    token_at: datetime | None = None


class RemoveMessage(Job, name="remove message"):
    place: Place
