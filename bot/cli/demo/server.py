"""The pretend Discord's one server: what happens in it, and who hears of that."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from itertools import count

from discord import ComponentType, InteractionType
from discord.utils import time_snowflake

from bot.cli.demo import payloads
from bot.cli.demo.model import (
    BACKSTAGE,
    BOT,
    BOT_ROLE,
    CHAMPION,
    DAILY,
    MEMBERS,
    Channel,
    Interaction,
    Json,
    Member,
    Message,
    Role,
)


class Server:
    def __init__(self) -> None:
        self.ahead = timedelta()  # of the wall clock
        self.commands: list[Json] = []
        self.channels = {channel.id: channel for channel in (DAILY, BACKSTAGE)}
        self.roles_of = {member: set[int]() for member in MEMBERS.values()} | {BOT: {BOT_ROLE.id}}
        self.messages: dict[int, Message] = {}
        self.interactions: dict[int, Interaction] = {}
        self.to_bot = asyncio.Queue[Json]()
        self._screens: dict[asyncio.Queue[Json], Member] = {}
        self._sequence, self._last_id = count(1), 0

    def now(self) -> datetime:
        return datetime.now(UTC) + self.ahead

    def skip(self, time: timedelta) -> None:
        self.ahead += time
        self.show({"secondsAhead": self.ahead.total_seconds()}, *MEMBERS.values())

    def names(self) -> dict[str, str]:
        """What a mention of each id shows."""
        named: list[Member | Channel | Role] = [
            *MEMBERS.values(),
            *self.channels.values(),
            CHAMPION,
        ]
        return {str(one.id): one.name for one in named}

    def new_id(self) -> int:
        self._last_id = max(self._last_id + 1, time_snowflake(self.now()))
        return self._last_id

    def dispatch(self, event: str, data: Json) -> None:
        self.to_bot.put_nowait({"op": 0, "s": next(self._sequence), "t": event, "d": data})

    @contextmanager
    def screen(self, member: Member) -> Iterator[asyncio.Queue[Json]]:
        """All that this member comes to see, as it happens."""
        events = asyncio.Queue[Json]()
        self._screens[events] = member
        try:
            yield events
        finally:
            del self._screens[events]

    def show(self, event: Json, *members: Member) -> None:
        for events, member in self._screens.items():
            if member in members:
                events.put_nowait(event)

    def open(self, channel: Channel) -> Channel:
        """A thread or a DM. The page has one timeline, and labels their messages there."""
        self.channels[channel.id] = channel
        self.show({"names": self.names()}, *MEMBERS.values())
        return channel

    def history(self, member: Member) -> list[Message]:
        return [message for message in self.messages.values() if member in _readers(message)]

    def post(self, message: Message) -> None:
        self.messages[message.id] = message
        self.edit(message)
        if not message.flags.ephemeral:
            self.dispatch("MESSAGE_CREATE", payloads.message(message))

    def edit(self, message: Message) -> None:
        self.show({"message": payloads.on_screen(message)}, *_readers(message))

    def delete(self, message: Message) -> None:
        del self.messages[message.id]
        self.show({"deleted": str(message.id)}, *_readers(message))
        if not message.flags.ephemeral:
            where = payloads.place(message.channel)
            self.dispatch("MESSAGE_DELETE", {"id": str(message.id), **where})

    def say(self, member: Member, text: str) -> None:
        self.post(Message(self.new_id(), DAILY, member, text))

    def interact(
        self,
        member: Member,
        kind: InteractionType,
        data: Json,
        channel: Channel = DAILY,
        pressed: Message | None = None,
    ) -> Interaction:
        interaction = Interaction(self.new_id(), kind.value, member, channel, data, pressed)
        self.interactions[interaction.id] = interaction
        self.dispatch(
            "INTERACTION_CREATE", payloads.interaction(interaction, self.roles_of[member])
        )
        return interaction

    def tap(self, member: Member, on: Message, custom_id: str, channel: Channel) -> Interaction:
        data = {"component_type": ComponentType.button.value, "custom_id": custom_id}
        return self.interact(member, InteractionType.component, data, channel, on)


def _readers(message: Message) -> list[Member]:
    return [
        one for one in MEMBERS.values() if message.channel != BACKSTAGE and message.is_seen_by(one)
    ]
