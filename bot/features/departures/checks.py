"""Finding who has left a server, behind the replies that showed them."""

from functools import partial

import discord

from bot.chat.members import member_of
from bot.chat.pacing import Pacer
from bot.features.daily_post.rules import PostSent
from bot.features.departures import rules
from bot.features.leaderboard.commands import StandingsShown
from bot.games.background import Background, Coalescer
from bot.games.store import Store


class MemberChecks:
    def __init__(
        self, client: discord.Client, store: Store, background: Background, pacer: Pacer
    ) -> None:
        self._client, self._store, self._background, self._pacer = client, store, background, pacer
        self._checks = Coalescer(background)

    def on_standings_shown(self, event: StandingsShown) -> None:
        if guild := self._client.get_guild(event.guild_id):
            self._checks.submit(
                guild.id, partial(self._check, guild, {*event.user_ids}, event.asker_id)
            )

    async def on_post_sent(self, event: PostSent) -> None:
        if guild := self._client.get_guild(event.guild_id):
            await self._pacer.wait()
            # Each who has left makes room for another, who may have left too.
            while await self._check_leaders(guild):
                pass

    async def _check_leaders(self, guild: discord.Guild) -> bool:
        """Whether that changed who they are."""
        leaders = await self._store.read(rules.leaders, guild.id)
        await self._check(guild, leaders)
        return bool(await self._store.read(rules.leaders, guild.id) - leaders)

    async def _check(self, guild: discord.Guild, shown: set[int], asker_id: int = 0) -> None:
        for user_id in await self._store.read(rules.to_check, guild.id, shown, asker_id):
            if self._background.closing:
                return
            await self._pacer.wait()
            present = user_id == asker_id or bool(await member_of(guild, user_id))
            await self._store.write(rules.note, guild.id, user_id, present)
