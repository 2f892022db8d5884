"""The Discord client: its start, its events and its end."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import discord
from discord import app_commands

from bot.chat import permissions
from bot.chat.dispatcher import Dispatcher
from bot.chat.places import Place, RemoveMessage
from bot.chat.requests import Declined, InteractionRequest, pressed_id
from bot.chat.retries import Repeats, report_capped_edits
from bot.chat.routing import Router
from bot.chat.syncing import sync_commands
from bot.chat.translator import Translator
from bot.games.events import Event, Work
from bot.games.outbox import owe
from bot.games.services import Services
from bot.locales import _
from bot.settings import Settings

log = logging.getLogger(__name__)

_SECONDS_TO_FINISH = 20


class Connected:
    """Published each time that the bot is ready."""


class GatewayChanged:
    """Published when a shard loses its connection or has it again."""


class Closing:
    """Published once the bot takes no new work."""


@dataclass(frozen=True, slots=True)
class JoinedServer:
    guild_id: int


@dataclass(frozen=True, slots=True)
class LeftServer:
    guild_id: int


class PenguinBot(discord.AutoShardedClient):
    """Interactions go to the router. Messages and their deletions are published as they are."""

    def __init__(
        self,
        settings: Settings,
        services: Services,
        dispatcher: Dispatcher,
        router: Router,
    ) -> None:
        super().__init__(
            intents=discord.Intents(
                guilds=True, messages=True, message_content=settings.message_content
            ),
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,  # type: ignore[arg-type]
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=30,
            http_trace=report_capped_edits(),
        )
        self.services, self._publish = services, services.events.publish
        self._background, self._dispatcher, self._router = services.background, dispatcher, router
        self._subscriptions: list[Callable[[], None]] = []
        self._repeats = Repeats()
        self.starters: list[Callable[[], Awaitable[None]]] = []  # a failure stops the start
        self.tree = app_commands.CommandTree(self)
        self.tree.error(self._on_command_error)

    def listen(self, kind: type[Event], *listeners: Callable[[Event], Work | None]) -> None:
        """For listeners that speak to Discord: they hear nothing until the bot has logged in."""
        self._subscriptions.append(lambda: self.services.events.after(kind, *listeners))

    async def setup_hook(self) -> None:
        await self.services.start()
        while self._subscriptions:
            self._subscriptions.pop(0)()
        self.services.start_work()
        for start in self.starters:
            await start()
        await self.tree.set_translator(Translator())
        await sync_commands(self.tree, self.services.database)

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Only what fails before a handler is reached: the dispatcher answers for the rest."""
        log.warning("A command could not be started: %s", type(error).__name__)

        async def refuse(request: InteractionRequest) -> None:
            if isinstance(error, app_commands.CheckFailure):
                raise Declined(permissions.ask_for_bot(self))
            raise Declined(_("I couldn't read that command's options. Please try it again."))

        if interaction.type is discord.InteractionType.application_command:
            await self._router.serve(interaction, refuse)

    async def on_ready(self) -> None:
        log.info("Ready as %s in %d servers", self.user, len(self.guilds))
        self._publish(Connected())

    async def on_shard_disconnect(self, _shard_id: int) -> None:
        self._publish(GatewayChanged())

    on_shard_connect = on_shard_resumed = on_shard_disconnect

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if pressed_id(interaction):
            await self._router.serve(interaction, self._router.press)

    async def on_message(self, message: discord.Message) -> None:
        self._publish(message)
        if message.author == self.user and (earlier := self._repeats.repeated_by(message)):
            repeat = RemoveMessage(Place(message.channel.id, earlier))
            self._background.spawn(self.services.store.write(owe, repeat))

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._publish(event)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._publish(JoinedServer(guild.id))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._publish(LeftServer(guild.id))

    async def close(self) -> None:
        """Take no new work, finish what is in hand, and only then disconnect."""
        self._background.closing = True
        self._publish(Closing())
        try:
            async with asyncio.timeout(_SECONDS_TO_FINISH):
                while unfinished := {*self._background.tasks, *self._dispatcher.in_hand}:
                    await asyncio.wait(unfinished)
        except TimeoutError:
            log.warning("Closing with work unfinished")
        await super().close()
        await self.services.close()
