"""The people, places and messages of the pretend Discord."""

import asyncio
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

from discord import ChannelType, MessageFlags, Permissions

Json = dict[str, Any]

_ids = count(10**17)


class Role(NamedTuple):
    id: int
    name: str
    position: int
    permissions: Permissions


class Member(NamedTuple):
    id: int
    name: str
    permissions: Permissions


class Channel(NamedTuple):
    id: int
    name: str
    type: ChannelType = ChannelType.text
    recipient: Member | None = None


GUILD_ID = next(_ids)
_TALKING = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    read_message_history=True,
    attach_files=True,
)
EVERYONE = Role(GUILD_ID, "@everyone", 0, _TALKING)
CHAMPION = Role(next(_ids), "Champion", 1, Permissions.none())
BOT_ROLE = Role(next(_ids), "Penguin", 2, Permissions(manage_roles=True))

BOT = Member(next(_ids), "Penguin", _TALKING | BOT_ROLE.permissions)
ADELIE = Member(next(_ids), "Adélie", Permissions.all())
GENTOO = Member(next(_ids), "Gentoo", _TALKING)
MACARONI = Member(next(_ids), "Macaroni", _TALKING)
RIVALS = MACARONI, *(Member(next(_ids), name, _TALKING) for name in ("Chinstrap", "Rockhopper"))
MEMBERS = {member.id: member for member in (ADELIE, GENTOO, *RIVALS, BOT)}

DAILY = Channel(next(_ids), "daily")
BACKSTAGE = Channel(next(_ids), "backstage")  # where members play out of the visitor's sight


@dataclass(eq=False)
class Message:
    id: int
    channel: Channel
    author: Member
    content: str = ""
    components: list[Json] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    flags: MessageFlags = field(default_factory=MessageFlags)
    reply_to: "Message | None" = None
    answers: "Interaction | None" = None

    def is_seen_by(self, member: Member) -> bool:
        if self.answers and self.flags.ephemeral:
            return self.answers.member == member
        return self.channel.recipient in (None, member)


@dataclass(eq=False)
class Interaction:
    """Its id is also its token."""

    id: int
    type: int
    member: Member
    channel: Channel
    data: Json
    pressed: Message | None
    original: Message | None = None
    reply: Message | None = None  # the last that it posted or edited
    choices: list[Json] = field(default_factory=list)
    answered: asyncio.Event = field(default_factory=asyncio.Event)  # by more than a deferral

    def answer(self, reply: Message | None) -> None:
        self.reply = reply
        self.answered.set()

    async def replied(self) -> Message:
        await self.answered.wait()
        assert self.reply
        return self.reply
