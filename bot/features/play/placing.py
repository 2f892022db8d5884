"""Messages that a deletion leaves behind."""

from datetime import datetime
from typing import NamedTuple

from bot.chat.places import Place, RemoveMessage
from bot.games.model import Transaction
from bot.games.outbox import owe


class BoardMessage(NamedTuple):
    guild_id: int | None
    channel_id: int
    message_id: int
    token: str | None
    token_at: datetime | None


class BoardsOrphaned(NamedTuple):
    messages: list[BoardMessage]


def remove_orphans(tx: Transaction, event: BoardsOrphaned) -> None:
    for message in event.messages:
        owe(tx, RemoveMessage(Place(*message[1:])))
