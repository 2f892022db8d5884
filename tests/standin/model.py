"""The things that exist on Discord. Tests read them; `World` and the routes change them."""

import asyncio
import copy
import re
from collections import defaultdict
from dataclasses import dataclass, field
from enum import IntEnum

from discord import ChannelType, InteractionType, Permissions

from tests.standin.components import Kind, find, media_items

HAS_THREAD = 1 << 5
EPHEMERAL = 1 << 6
LOADING = 1 << 7
SILENT = 1 << 12
COMPONENTS_V2 = 1 << 15

MENTION = re.compile(r"<@(?P<role>&)?!?(?P<id>\d+)>")

MEMBER_PERMISSIONS = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    read_message_history=True,
    attach_files=True,
    embed_links=True,
    create_public_threads=True,
    use_application_commands=True,
)
USER_INSTALL_PERMISSIONS = Permissions(attach_files=True, embed_links=True)


class Answer(IntEnum):
    """The first response to an interaction."""

    MESSAGE = 4
    DEFERRED_MESSAGE = 5
    DEFERRED_UPDATE = 6
    UPDATE = 7
    AUTOCOMPLETE = 8
    MODAL = 9


@dataclass(eq=False)
class User:
    id: int
    name: str
    bot: bool = False
    accepts_dms: bool = True
    locale: str = "en-US"
    global_name: str | None = None

    @property
    def mention(self):
        return f"<@{self.id}>"


@dataclass(eq=False)
class Role:
    id: int
    name: str
    position: int = 0
    permissions: Permissions = field(default_factory=Permissions.none)
    managed: bool = False  # by an integration, so that nobody can give or take it


@dataclass(eq=False)
class Guild:
    id: int
    name: str
    has_bot: bool = True
    # Installed without the `bot` scope: it has the commands, whether or not it has the bot.
    has_commands: bool = False
    uploads_limited: bool = False
    locale: str = "en-US"
    # Without Use External Apps, a user-installed app's replies are forced private.
    allows_external_apps: bool = True
    members: set[User] = field(default_factory=set, repr=False)
    managers: set[User] = field(default_factory=set, repr=False)
    roles: list[Role] = field(default_factory=list, repr=False)
    bot_role: Role | None = field(default=None, repr=False)
    roles_of: dict[User, set[Role]] = field(default_factory=lambda: defaultdict(set), repr=False)
    nicknames: dict[User, str] = field(default_factory=dict, repr=False)
    channels: list["Channel"] = field(default_factory=list, repr=False)

    @property
    def general(self):
        return self.channels[0]

    def permissions_of(self, user):
        held = MEMBER_PERMISSIONS | Permissions(manage_guild=user in self.managers)
        for role in self.roles_of[user]:
            held |= role.permissions
        return Permissions.all() if held.administrator else held


@dataclass(eq=False)
class Channel:
    id: int
    name: str
    type: ChannelType
    guild: Guild | None = None
    parent: "Channel | None" = field(default=None, repr=False)
    recipients: tuple[User, ...] = field(default=(), repr=False)
    denied_to_bot: Permissions = field(default_factory=Permissions.none, repr=False)
    archived: bool = False
    locked: bool = False
    messages_by_id: dict[int, "Message"] = field(default_factory=dict, repr=False)

    @property
    def has_bot(self):
        return self.guild.has_bot if self.guild else self.type is ChannelType.private

    @property
    def has_app(self):
        """False where only a user's own installation can reach."""
        return self.has_bot or bool(self.guild and self.guild.has_commands)

    @property
    def bot_permissions(self):
        if not self.has_bot:
            return USER_INSTALL_PERMISSIONS
        granted = self.guild.bot_role.permissions if self.guild else Permissions.none()
        return (MEMBER_PERMISSIONS | granted) & ~(self.parent or self).denied_to_bot

    @property
    def messages(self):
        """What everyone sees, oldest first."""
        return self.seen_by(None)

    def seen_by(self, user):
        """The public messages and this user's private ones, oldest first."""
        return [m for m in self.messages_by_id.values() if m.private_to in (None, user)]


@dataclass(eq=False)
class Attachment:
    id: int
    filename: str
    url: str = field(repr=False)
    description: str | None
    data: bytes = field(repr=False)


@dataclass(eq=False, repr=False)
class Message:
    """A live message: it changes as the bot edits it."""

    id: int
    channel: Channel
    author: User
    content: str = ""
    flags: int = 0
    components: list[dict] = field(default_factory=list)
    embeds: list[dict] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)
    pinged: set[int] = field(default_factory=set)  # notified, when it was posted
    mentioned: set[int] = field(default_factory=set)  # carried and highlighted, as last edited
    notification: str = ""  # what the pinged read on their lock screens
    thread: Channel | None = None
    nonce: str | None = None
    reply_to: "Message | None" = None
    interaction: "Interaction | None" = None
    private_to: User | None = None
    edits: int = 0
    changed_at: float = 0.0
    deleted: bool = False

    def __repr__(self):
        return f"<Message {self.id} by {self.author.name}: {self.text!r} {self.labels}>"

    @property
    def text(self):
        """The content and every text display, one to a line."""
        displays = [display["content"] for display in find(self.components, Kind.TEXT_DISPLAY)]
        return "\n".join(filter(None, [self.content, *displays]))

    @property
    def buttons(self):
        return find(self.components, Kind.BUTTON)

    @property
    def labels(self):
        return [button.get("label", "") for button in self.buttons]

    @property
    def selects(self):
        return find(self.components, Kind.STRING_SELECT)

    @property
    def alt_text(self):
        """The descriptions of its pictures, one to a line."""
        shown = [item.get("description") for item in media_items(self.components)]
        uploaded = [attachment.description for attachment in self.attachments]
        return "\n".join(dict.fromkeys(filter(None, shown + uploaded)))

    @property
    def unknown_users(self):
        """The users whom it mentions but does not carry, so that a phone may have no name."""
        named = {int(one["id"]) for one in MENTION.finditer(self.text) if not one["role"]}
        return named - self.mentioned

    def snapshot(self):
        """A copy that later edits leave alone: click it to make a double or a stale tap."""
        return copy.copy(self)


class Unanswered(AssertionError):
    pass


@dataclass(eq=False)
class Interaction:
    """One command, tap, autocomplete or modal submit, and what the bot made of it.

    Awaiting it waits until the user sees a result, so it waits past a deferral.
    """

    id: int
    type: InteractionType
    user: User
    channel: Channel
    data: dict
    sent_at: float = field(repr=False)
    answer_within: float = field(repr=False)
    source: Message | None = field(default=None, repr=False)
    delivered: bool = False
    answer: Answer | None = None
    answer_seconds: float | None = None
    reply_seconds: float | None = None
    original: Message | None = field(default=None, repr=False)
    followups: list[Message] = field(default_factory=list, repr=False)
    choices: list[dict] | None = field(default=None, repr=False)
    modal: dict | None = field(default=None, repr=False)
    token_expired: bool = False
    answered_event: asyncio.Event = field(default_factory=asyncio.Event, repr=False)
    replied_event: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    @property
    def token(self):
        return f"token-{self.id}"

    @property
    def message(self):
        """The latest follow-up, or else the message that the answer made or updated."""
        return self.followups[-1] if self.followups else self.original

    async def answered(self):
        """Wait for the first response, which may be a deferral."""
        # The margin lets an answer that arrived in time be read by a busy test process.
        return await self._wait(self.answered_event, self.answer_within + 1, "no answer")

    async def replied(self, within=30):
        """Wait for a message, modal or choices, or a change made with this token."""
        await self.answered()
        return await self._wait(self.replied_event, within, "nothing after its deferral")

    def __await__(self):
        return self.replied().__await__()

    async def _wait(self, event, seconds, complaint):
        try:
            async with asyncio.timeout(seconds):
                await event.wait()
        except TimeoutError:
            raise Unanswered(f"{self} got {complaint}") from None
        return self
