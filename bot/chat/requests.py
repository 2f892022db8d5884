"""Something that a person asked for, and the ways to answer it."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.chat.actions import AtPosition, OnGame
from bot.chat.background import Background
from bot.chat.layout import Panel
from bot.chat.permissions import can_attach
from bot.games.addressing import Turn
from bot.games.members import Member
from bot.games.refusals import Refusal
from bot.locales import _

DEFER_AFTER = 1.5  # seconds, which leaves half of Discord's three for the network
PASSING_SECONDS = 60  # for which an answer that can't be private stays in its channel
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


def _entered(data: Any) -> Iterator[str]:
    yield from data.get("values", [data["value"]] if "value" in data else [])
    for part in data.get("components", [data["component"]] if "component" in data else []):
        yield from _entered(part)


class Request(ABC):
    def __init__(self, user: discord.abc.User, guild_id: int | None, channel_id: int) -> None:
        self.user_id, self.guild_id, self.channel_id = user.id, guild_id, channel_id
        self.member = Member(user.id, guild_id, user.display_name)
        self.handle: Callable[[Any], Awaitable[None]] | None = None  # to do it all again
        self.give_up: int | None = None  # the game that they have agreed to end for this
        self.is_moderator = False
        self._turn = Turn(user.id, channel_id)
        self.locale: str | None = None
        self.pressed: discord.Message | None = None  # the message whose button this came from
        self.retry_id = ""  # the button that would ask for the same again, after a question
        self.can_attach = True
        self.in_bot_dm = False

    def turn(self, action: OnGame | None = None) -> Turn:
        if not action:
            return self._turn
        revision = action.revision if isinstance(action, AtPosition) else None
        return replace(self._turn, game_id=action.game_id, revision=revision)

    def aim_at(self, action: OnGame) -> None:
        """From here on, whatever names no game is for this one."""
        self._turn = self.turn(action)

    @abstractmethod
    async def send(self, panel: Panel, *, private: bool = True) -> Sent | None:
        """Answer with a new message. None if it will not stay."""

    async def update(self, panel: Panel) -> Sent | None:
        """Answer by rewriting the message whose button was pressed."""
        return await self.send(panel)

    async def answer(self, panel: Panel, *, in_place: bool) -> None:
        await (self.update(panel) if in_place else self.send(panel))

    async def finish(self) -> None:  # noqa: B027
        """Leave nothing unanswered."""


class InteractionRequest(Request):
    """A command, a tap or a text box. Answered in one call, or deferred once that gets late."""

    def __init__(self, interaction: discord.Interaction, background: Background) -> None:
        assert interaction.channel_id
        super().__init__(interaction.user, interaction.guild_id, interaction.channel_id)
        self.interaction = interaction
        self.locale = interaction.locale.value
        self.pressed, self.retry_id = interaction.message, pressed_id(interaction)
        self.can_attach = not self.guild_id or interaction.app_permissions.attach_files
        self.in_bot_dm = interaction.context.dm_channel
        self.is_moderator = bool(interaction.permissions.value & _MODERATING.value)
        self.expects_public = False  # a deferral fixes the privacy of the answer before it is known
        self._thinking_in_private: bool | None = None  # None unless a "thinking…" awaits its answer
        self._speaking = asyncio.Lock()
        self._watchdog = asyncio.get_running_loop().call_later(
            DEFER_AFTER, lambda: background.spawn(self._defer())
        )

    @property
    def entered(self) -> str:
        """What was picked or typed, wherever in its components Discord has put it."""
        return next(_entered(self.interaction.data), "")

    async def _defer(self) -> None:
        async with self._speaking:
            if not self.interaction.response.is_done():
                await self.interaction.response.defer(ephemeral=not self.expects_public)
                if not self.pressed:
                    self._thinking_in_private = not self.expects_public

    def _sent(self, message_id: int | None, private: bool) -> Sent:
        assert message_id
        return Sent(self.channel_id, message_id, not private, self.interaction.token)

    async def send(self, panel: Panel, *, private: bool = True) -> Sent:
        interaction, content = self.interaction, await panel.render(self.can_attach)
        async with self._speaking:
            if not interaction.response.is_done():
                done = await interaction.response.send_message(
                    **content.to_send(), ephemeral=private
                )
                return self._sent(done.message_id, done.is_ephemeral())
            thinking, self._thinking_in_private = self._thinking_in_private, None
            message: discord.Message
            if thinking == private:
                message = await interaction.edit_original_response(**content.to_edit())
                return self._sent(message.id, message.flags.ephemeral)
            if thinking is not None:
                # A first follow-up would take the place, and the privacy, of "thinking…".
                await interaction.edit_original_response(**(await Panel("…").render()).to_edit())
            message = await interaction.followup.send(
                **content.to_send(), ephemeral=private, wait=True
            )
            if thinking is not None:
                await interaction.delete_original_response()
            return self._sent(message.id, message.flags.ephemeral)

    async def update(self, panel: Panel) -> Sent:
        if not self.pressed:
            return await self.send(panel)
        content = await panel.render(self.can_attach)
        async with self._speaking:
            if self.interaction.response.is_done():
                await self.interaction.edit_original_response(**content.to_edit())
            else:
                await self.interaction.response.edit_message(**content.to_edit())
        return self._sent(self.pressed.id, self.pressed.flags.ephemeral)

    async def open_text_box(self, modal: discord.ui.Modal) -> None:
        async with self._speaking:
            if not self.interaction.response.is_done():
                await self.interaction.response.send_modal(modal)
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
        background: Background,
        *,
        overheard: bool,
    ) -> None:
        guild_id = message.guild.id if message.guild else None
        super().__init__(message.author, guild_id, message.channel.id)
        self._message, self._background = message, background
        self._turn = replace(self._turn, in_public=bool(guild_id), overheard=overheard)
        self.in_bot_dm = guild_id is None
        self.can_attach = can_attach(client, self.channel_id)

    async def send(self, panel: Panel, *, private: bool = True) -> Sent | None:
        content, channel = await panel.render(self.can_attach), self._message.channel
        with suppress(discord.Forbidden):
            if not private or self.in_bot_dm:
                sent = await channel.send(**content.to_send())
                return Sent(sent.channel.id, sent.id, public=True)
            to = self._message.to_reference(fail_if_not_exists=False)
            sent = await channel.send(**content.to_send(), reference=to)
            self._background.later(PASSING_SECONDS, lambda: _remove(sent))
        return None


async def _remove(message: discord.Message) -> None:
    with suppress(discord.NotFound, discord.Forbidden):
        await message.delete()
