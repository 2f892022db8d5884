"""Where a message is, and the job of removing it. A feature's rules may use both."""

from datetime import datetime
from typing import NamedTuple

from bot.games.outbox import Job


class Place(NamedTuple):
    channel_id: int
    message_id: int | None = None  # None until it has been sent
    token: str | None = None  # of an interaction, which reaches its answer for 15 minutes
    token_at: datetime | None = None

    def link(self, guild_id: int | None) -> str:
        return (
            f"https://discord.com/channels/{guild_id or '@me'}/{self.channel_id}/{self.message_id}"
        )


class RemoveMessage(Job, name="remove message"):
    place: Place
