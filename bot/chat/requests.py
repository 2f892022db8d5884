"""Something that a person asked for, and the ways to answer it."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

import discord

from bot.chat.controls import action_in
from bot.chat.failures import ANSWERED_ALREADY, ignoring
from bot.chat.layout import Panel, Rendered
from bot.chat.permissions import can_attach, granted, uploads_limited
from bot.chat.places import Place, RemoveMessage
from bot.chat.uploads import deliver
from bot.games.actions import Action, AtPosition, OnGame, is_agreed
from bot.games.addressing import Turn
from bot.games.background import Background
from bot.games.languages import Asker
from bot.games.members import Member
from bot.games.model import SavedGame
from bot.games.outbox import owe
from bot.games.refusals import Refusal
from bot.games.store import Store
from bot.locales import ENGLISH, _
from bot.storage.errors import StorageError

Result = TypeVar("Result")

DEFER_AFTER = 1.5  # seconds, which leaves half of Discord's three for the network
PASSING_SECONDS = 60  # for which an answer that can't be private stays in its channel
_LARGE_UPLOAD = 250_000  # bytes: a second on a slow link, which counts against those three
NO_CHANNEL = 0  # of a request from outside chat
_MODERATING = discord.Permissions(administrator=True, manage_guild=True, manage_messages=True)


class Declined(Refusal):
    """A command's own no, for which no other part needs to know the reason."""

    words: str

    def __str__(self) -> str:
        return self.words


@dataclass(frozen=True, slots=True)
class Sent:
    channel_id: int
    message_id: int
    public: bool
    token: str | None = None


def pressed_id(interaction: discord.Interaction) -> str:
    """The id of the button, menu or text box; empty for a command."""
    return str(dict(interaction.data or {}).get("custom_id", ""))


def asker_of(interaction: discord.Interaction) -> Asker:
    of_server = interaction.guild_locale.value if interaction.guild_locale else None
    return Asker(interaction.user.id, interaction.guild_id, interaction.locale.value, of_server)


def _entered(data: Any) -> Iterator[str]:
    yield from data.get("values", [data["value"]] if "value" in data else [])
    for part in data.get("components", [data["component"]] if "component" in data else []):
        yield from _entered(part)


def _is_large(content: Rendered) -> bool:
    return sum(map(len, content.files.values())) > _LARGE_UPLOAD


class Request(ABC):
    in_chat = True

    def __init__(self, member: Member, channel_id: int = NO_CHANNEL) -> None:
        self.member, self.channel_id = member, channel_id
        self.user_id, self.guild_id = member.user_id, member.guild_id
        self.is_moderator = False
        self._turn = Turn(self.user_id, channel_id or None)
        self.asker = Asker(self.user_id, self.guild_id, None, None)
        self.shared_language = ENGLISH  # for what a whole channel sees
        self.pressed: discord.Message | None = None  # the message whose button this came from
        self.action: Action | None = None  # of that button
        self.entered = ""  # what was picked or typed
        self.can_attach = True
        self.in_bot_dm = False
        self.expects_public = False  # a deferral fixes the privacy of the answer before it is known
        self.may_be_chat = False  # so if it can't be served, nothing is said

    def turn(self, action: OnGame | None = None) -> Turn:
        """In this action's game, or else in the one that the pressed button names, if any."""
        if not isinstance(named := action or self.action, OnGame):
            return self._turn
        revision = named.revision if isinstance(named, AtPosition) else None
        agreed = is_agreed(self.action)
        return replace(self._turn, game_id=named.game_id, revision=revision, agreed=agreed)

    @abstractmethod
    async def send(self, panel: Panel, *, private: bool = True) -> Sent | None:
        """Answer with a new message. None if it will not stay."""

    async def update(self, panel: Panel) -> Sent | None:
        """Answer by rewriting the message whose button was pressed."""
        return await self.send(panel)

    async def answer(self, panel: Panel, *, in_place: bool) -> None:
        await (self.update(panel) if in_place else self.send(panel))

    async def show_game(self, saved: SavedGame, note: str | None) -> bool:
        """True if the front end has shown the game itself, in place of a board message."""
        return False

    async def finish(self) -> None:  # noqa: B027
        """Leave nothing unanswered."""


class InteractionRequest(Request):
    """A command, a tap or a text box. Answered in one call, or deferred once that gets late."""

    def __init__(self, interaction: discord.Interaction, background: Background) -> None:
        assert interaction.channel_id
        user = interaction.user
        member = Member(user.id, interaction.guild_id, user.display_name)
        super().__init__(member, interaction.channel_id)
        self.interaction, self.entered = interaction, next(_entered(interaction.data or {}), "")
        self.asker = asker_of(interaction)
        self.pressed, self.action = interaction.message, action_in(pressed_id(interaction))
        allowed = not self.guild_id or interaction.app_permissions.attach_files
        self.can_attach = allowed and self.channel_id not in uploads_limited
        self.in_bot_dm = interaction.context.dm_channel
        self.is_moderator = bool(interaction.permissions.value & _MODERATING.value)
        self._answered = False
        self._thinking_in_private: bool | None = None  # None unless a "thinking…" awaits its answer
        self._speaking = asyncio.Lock()
        self._watchdog = asyncio.get_running_loop().call_later(
            DEFER_AFTER, lambda: background.spawn(self._defer())
        )

    async def _first(self, response: Awaitable[Result]) -> Result | None:
        """None if Discord took it but answered with an error, and so refused discord.py's retry."""
        result = None
        with ignoring(ANSWERED_ALREADY):
            result = await response
        self._answered = True
        return result

    async def _defer(self, private: bool | None = None) -> None:
        async with self._speaking:
            if not self._answered:
                private = not self.expects_public if private is None else private
                await self._first(self.interaction.response.defer(ephemeral=private))
                if not self.pressed:
                    self._thinking_in_private = private

    def _sent(self, message_id: int | None, private: bool) -> Sent:
        assert message_id
        return Sent(self.channel_id, message_id, not private, self.interaction.token)

    async def send(self, panel: Panel, *, private: bool = True) -> Sent:
        return await deliver(panel, self.channel_id, self.can_attach, partial(self._send, private))

    async def _send(self, private: bool, content: Rendered) -> Sent:
        if _is_large(content):
            await self._defer(private)
        async with self._speaking:
            if self._answered:
                message = await self._follow_up(private, content)
            elif done := await self._first(
                self.interaction.response.send_message(**content.to_send(), ephemeral=private)
            ):
                return self._sent(done.message_id, done.is_ephemeral())
            else:
                message = await self.interaction.original_response()
            return self._sent(message.id, message.flags.ephemeral)

    async def _follow_up(self, private: bool, content: Rendered) -> discord.Message:
        interaction, thinking = self.interaction, self._thinking_in_private
        message: discord.Message
        if thinking == private:
            message = await interaction.edit_original_response(**content.to_edit())
        else:
            if thinking is not None:
                # A first follow-up would take the place, and the privacy, of "thinking…".
                await interaction.edit_original_response(**(await Panel("…").render()).to_edit())
            message = await interaction.followup.send(
                **content.to_send(), ephemeral=private, wait=True
            )
            if thinking is not None:
                with suppress(discord.NotFound):  # a retry finds it gone
                    await interaction.delete_original_response()
        self._thinking_in_private = None
        return message

    async def update(self, panel: Panel) -> Sent:
        if not self.pressed:
            return await self.send(panel)
        await deliver(panel, self.channel_id, self.can_attach, self._update)
        return self._sent(self.pressed.id, self.pressed.flags.ephemeral)

    async def _update(self, content: Rendered) -> None:
        if _is_large(content):
            await self._defer()
        async with self._speaking:
            if self._answered:
                await self.interaction.edit_original_response(**content.to_edit())
            else:
                await self._first(self.interaction.response.edit_message(**content.to_edit()))

    async def open_text_box(self, modal: discord.ui.Modal) -> None:
        async with self._speaking:
            if not self._answered:
                await self._first(self.interaction.response.send_modal(modal))
                return
        await self.send(Panel(_("I was too slow to open the text box. Please tap again.")))

    async def finish(self) -> None:
        self._watchdog.cancel()
        if self.pressed:
            await self._defer()


class MessageRequest(Request):
    """An ordinary message. A server has no private answer to one, so a passing reply stands in."""

    def __init__(
        self,
        client: discord.Client,
        message: discord.Message,
        store: Store,
        *,
        overheard: bool,
    ) -> None:
        guild_id = message.guild.id if message.guild else None
        member = Member(message.author.id, guild_id, message.author.display_name)
        super().__init__(member, message.channel.id)
        self._message, self._store = message, store
        self._turn = replace(self._turn, in_public=bool(guild_id), overheard=overheard)
        self.in_bot_dm = guild_id is None
        self.can_attach = can_attach(client, self.channel_id)
        allowed = granted(client, self.channel_id)
        self._can_reply = allowed is None or allowed.read_message_history

    async def send(self, panel: Panel, *, private: bool = True) -> Sent | None:
        with suppress(discord.Forbidden):
            send = partial(self._send, private)
            return await deliver(panel, self.channel_id, self.can_attach, send)
        return None

    async def _send(self, private: bool, content: Rendered) -> Sent | None:
        channel = self._message.channel  # discord.py adds a nonce, so its retries post only once
        if not private or self.in_bot_dm:
            sent = await channel.send(**content.to_send())
            return Sent(sent.channel.id, sent.id, public=True)
        reply = content.to_send()
        if self._can_reply:
            reply["reference"] = self._message.to_reference(fail_if_not_exists=False)
        sent = await channel.send(**reply, silent=True)
        with suppress(StorageError):  # the reply may be the apology for that
            await self._store.write(owe, RemoveMessage(Place(channel.id, sent.id)), PASSING_SECONDS)
        return None


def is_passing(message: discord.Message) -> bool:
    """Whether it will be removed within a minute. No other message is sent in silence."""
    return message.flags.suppress_notifications
