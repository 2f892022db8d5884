"""The real bot in this process, and a server of the stand-in's for one kind of message."""

import asyncio
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from functools import partialmethod
from unittest.mock import patch

from discord import AutoShardedClient

from bot.app import App
from bot.games.outbox import outbox
from bot.settings import Settings
from tests.features.acting import Player
from tests.shortcuts import unpaced
from tests.standin import until


class RunningBot:
    """Its clock starts at the latest 22:00 UTC, when the day's reminders are due."""

    def __init__(self, discord, database_url):
        self.discord, now = discord, datetime.now(UTC)
        self.behind = (now - now.replace(hour=22, minute=0)) % timedelta(days=1)
        urls = {"discord_api_url": discord.api_url, "discord_gateway_url": discord.gateway_url}
        self._settings = Settings(database_url=database_url, **urls)

    async def start(self):
        for_servers = 0.2 if self.discord.guilds else 0.001  # seconds that a start waits
        ready_soon = partialmethod(AutoShardedClient.__init__, guild_ready_timeout=for_servers)
        with patch.object(AutoShardedClient, "__init__", ready_soon):
            self.app = unpaced(App(self._settings, lambda: datetime.now(UTC) - self.behind))
        self.services = self.app.services
        await self.app.bot.login(self.discord.token)
        self._connection = asyncio.create_task(self.app.bot.connect())
        await until(self.app.bot.is_ready)

    async def kill(self):
        """Nothing that is in hand gets any further."""
        for request in self.app.chat.dispatcher.in_hand:
            request.cancel()
        await self.services.close()
        await AutoShardedClient.close(self.app.bot)
        await self._connection

    async def new_scene(self):
        scene = Scene(self)
        await until(lambda: self.app.bot.get_guild(scene.guild.id))
        return scene

    async def owed(self):
        rows = await self.services.database.read(lambda db: db.execute(outbox.select()).all())
        return {row.name for row in rows}

    async def settled(self):
        """Wait until nothing is in hand, and nothing is owed."""
        busy = self.services.background.tasks, self.app.chat.dispatcher.in_hand
        async with asyncio.timeout(30):  # only so that a failing test ends
            while any(busy) or await self.owed() or any(busy):  # noqa: ASYNC110
                await asyncio.sleep(0.005)


class Scene:
    """Ada manages the server, and Bo is a member."""

    def __init__(self, bot):
        self.bot, self.discord = bot, bot.discord
        self.ada, self.bo = map(self.discord.add_user, ("Ada", "Bo"))
        self.guild = self.discord.add_guild(managers=[self.ada])
        self.channel = self.guild.general
        self.discord.join(self.bo, self.guild)

    def concerns(self, request):
        if channel := self.discord.channels.get(request.channel_id):
            return channel.guild is self.guild or self.bo in channel.recipients
        opens_dm = request.path.endswith("/users/@me/channels")
        if opens_dm:
            return int(request.body["recipient_id"]) == self.bo.id
        return request.params.get("guild_id") == str(self.guild.id)

    def player(self, user):
        """For acting without a reply in chat."""
        return Player(self.bot.services, user.id, self.channel.id)

    async def slash(self, user, name, **options):
        answer = await self.discord.slash(user, self.channel, name, **options)
        await self.bot.settled()
        return answer.message

    async def click(self, user, message, label):
        answer = await self.discord.click(user, message, label).answered()
        await self.bot.settled()
        return answer.message

    def showing(self, words):
        """The public messages with these words, or with a button of this label."""
        return [one for one in self.channel.messages if words in one.text or words in one.labels]

    async def about_to_erase(self, user):
        """Returns the last tap."""
        question = await self.click(user, await self.slash(user, "mydata"), "Delete…")
        return lambda: self.discord.click(user, question, "Delete everything")

    @asynccontextmanager
    async def earlier(self, days):
        self.bot.behind += timedelta(days=days)
        yield
        await self.bot.settled()
        self.bot.behind -= timedelta(days=days)
