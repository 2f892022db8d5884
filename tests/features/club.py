"""The real bot on a server of the stand-in's."""

from datetime import UTC, datetime, timedelta

from bot.app import App
from bot.features.daily.challenges import Challenges
from bot.features.daily_post.rules import owe_if_due
from bot.settings import Settings
from tests.features.ranking import rank
from tests.shortcuts import unpaced
from tests.standin import until


class Club:
    """A server whose daily is on. Ada manages it, and may assign the prize."""

    def __init__(self, discord, url):
        self.discord, self.ahead = discord, timedelta()
        self.ada, self.bo, self.cy = map(discord.add_user, ("Ada", "Bo", "Cy"))
        self.guild = guild = discord.add_guild(managers=[self.ada])
        self.channel, self.prize = guild.general, discord.add_role(guild, "Champion")
        self.staff = discord.add_role(guild, "Staff", "manage_roles")
        discord.join(self.ada, guild, self.staff)
        discord.join(self.bo, guild)
        discord.join(self.cy, guild)
        urls = {"discord_api_url": discord.api_url, "discord_gateway_url": discord.gateway_url}
        self.app = unpaced(App(Settings(database_url=url, **urls), self.now))
        self.services = self.app.services
        self.services.challenges = Challenges(self.services.database, self.services.searches)

    def now(self):
        return datetime.now(UTC) + self.ahead

    async def idle(self):
        await until(
            lambda: not self.services.background.tasks and not self.app.chat.dispatcher.in_hand
        )

    async def slash(self, user, name, **options):
        answer = await self.discord.slash(user, self.channel, name, **options)
        await self.idle()
        return answer.message

    async def click(self, user, message, label):
        answer = await self.discord.click(user, message, label)
        await self.idle()
        return answer.message

    async def settings(self):
        return await self.click(self.ada, await self.slash(self.ada, "setup"), "More settings")

    async def choose(self, role):
        answer = await self.discord.select_role(self.ada, await self.settings(), role)
        await self.idle()
        return answer.message

    async def allow_roles(self):
        self.discord.grant_bot(self.guild, "manage_roles")
        await until(lambda: self.app.bot.get_guild(self.guild.id).me.guild_permissions.manage_roles)

    async def rank(self, *results):
        for user, extra in results:
            await rank(self.services, user.id, extra, self.guild.id, user.name)
        await self.idle()

    async def pass_days(self, days):
        self.ahead += timedelta(days=days)
        await owe_if_due(self.services.store, self.services.challenges, self.guild.id)
        await self.idle()
        return self.posts[-1]

    @property
    def posts(self):
        return [one for one in self.channel.messages if "proved winnable" in one.text]

    def holders(self):
        return {user for user, roles in self.guild.roles_of.items() if self.prize in roles}
