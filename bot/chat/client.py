"""The Discord client: its start, its events and its end."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Coroutine
from typing import Any

import discord
from discord import app_commands

from bot.chat import handlers, permissions
from bot.chat.boards import Boards
from bot.chat.desk import Desk
from bot.chat.handlers.typed import hear
from bot.chat.live import LiveBoards
from bot.chat.pacing import Pacer
from bot.chat.poster import Poster
from bot.chat.requests import InteractionRequest, pressed_id
from bot.chat.routing import Interaction, run_action
from bot.metrics import Metrics
from bot.services.errors import Refusal
from bot.services.hub import Services
from bot.settings import Settings
from bot.storage.servers import Shards

log = logging.getLogger(__name__)

BACKGROUND_REQUESTS_PER_SECOND = 40  # of Discord's 50, which all of a bot's processes share
_SECONDS_TO_FINISH = 20


class Commands(app_commands.CommandTree["PenguinBot"]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """Only what fails before a handler is reached: the desk answers for the rest."""
        log.warning("A command could not be started: %s", type(error).__name__)

        async def refuse() -> None:
            raise Refusal("I couldn't read that command's options. Please try it again.")

        if interaction.type is discord.InteractionType.application_command:
            await self.client.desk.serve(InteractionRequest(interaction), refuse)


class PenguinBot(discord.AutoShardedClient):
    def __init__(self, settings: Settings, services: Services, metrics: Metrics) -> None:
        super().__init__(
            intents=discord.Intents(
                guilds=True, messages=True, message_content=settings.message_content
            ),
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,  # type: ignore[arg-type]
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=30,
        )
        self.services, self.metrics = services, metrics
        count = settings.shard_count
        self.own_shards = Shards(count, settings.shard_ids or list(range(count)))
        self._background: set[asyncio.Task[Any]] = set()
        self.pacer = Pacer(BACKGROUND_REQUESTS_PER_SECOND * len(self.own_shards.ids) / count)
        self.desk = Desk(metrics)
        self.boards, self.live, self.poster = Boards(self), LiveBoards(self), Poster(self)
        self.tree = Commands(
            self,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        )
        for command in handlers.COMMANDS:
            self.tree.add_command(command)

    @property
    def invite_link(self) -> str:
        assert self.application_id
        return discord.utils.oauth_url(self.application_id, permissions=permissions.NEEDED)

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Run work that nobody waits for. It is reported if it fails, and finished on closing."""
        task = asyncio.create_task(work)
        self._background.add(task)
        task.add_done_callback(self._ended)

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._background.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self.desk.report(error)

    async def setup_hook(self) -> None:
        await self.services.start()
        await self._sync_commands()

    async def _sync_commands(self) -> None:
        definitions = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps(definitions, sort_keys=True).encode()).hexdigest()
        name = f"commands of {self.application_id}"
        if await self.services.recall(name) != digest:
            await self.tree.sync()
            await self.services.remember(name, digest)
            log.info("Synced %d commands", len(definitions))

    async def on_ready(self) -> None:
        log.info("Ready as %s in %d servers", self.user, len(self.guilds))
        self.poster.alarm.ring()
        self.live.sweeper.ring()

    async def on_interaction(self, interaction: Interaction) -> None:
        if pressed := pressed_id(interaction):
            request = InteractionRequest(interaction)
            await self.desk.serve(request, lambda: run_action(request, pressed))

    async def on_message(self, message: discord.Message) -> None:
        if not message.flags.ephemeral:
            self.boards.saw_message(message.channel.id, message.id)
        await hear(self, message)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.boards.saw_deletion(event.channel_id, event.message_id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.services.posting.forget(guild.id)

    async def close(self) -> None:
        """Take no new work, finish what is in hand, and only then disconnect."""
        self.desk.closing = True
        self.poster.alarm.stop()
        self.live.sweeper.stop()
        self.services.searches.drop_background()
        try:
            async with asyncio.timeout(_SECONDS_TO_FINISH):
                while unfinished := self._background | self.desk.in_hand:
                    await asyncio.wait(unfinished)
        except TimeoutError:
            log.warning("Closing with work unfinished")
            for task in self._background:
                task.cancel()
        await super().close()
        await self.services.close()
