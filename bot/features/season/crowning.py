"""Passing the champion's role to each week's winners."""

import asyncio
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.chat.failures import DISCORD_FAILURES
from bot.chat.pacing import Pacer
from bot.features.daily.post_messages import FINAL_REFUSALS
from bot.features.daily.posting import PostSent
from bot.features.daily.revising import StandingsRevised
from bot.features.season import guard, presence, rules
from bot.features.season.rules import Crown, CrownsOrphaned, Handover
from bot.features.season.tables import Obstacle
from bot.games.background import Background, Coalescer
from bot.games.store import Store
from bot.storage.shards import Shards

_REASON = "Penguin's weekly champion"  # for the audit log


class Crowning:
    """It compares who should hold the role with who does, so it can stop anywhere and go on."""

    def __init__(
        self,
        client: discord.Client,
        store: Store,
        background: Background,
        pacer: Pacer,
        shards: Shards,
    ) -> None:
        self._client, self._store, self._database = client, store, store.database
        self._background, self._pacer, self._shards = background, pacer, shards
        self._runs = Coalescer(background)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def on_changed(self, event: PostSent | StandingsRevised) -> None:
        self._runs.submit(event.guild_id, partial(self.settle, event.guild_id))

    async def on_connected(self, _event: object) -> None:
        for guild_id in await self._database.read(rules.servers_with_champions, self._shards):
            await self.settle(guild_id)

    async def on_orphaned(self, event: CrownsOrphaned) -> None:
        for crown in event.crowns:
            with suppress(discord.Forbidden, discord.NotFound):
                guild = self._client.get_guild(crown.guild_id)  # or it is another process's
                await self._take(guild or await self._client.fetch_guild(crown.guild_id), crown)

    async def settle(self, guild_id: int) -> None:
        """A refusal stands for the week, or until an admin tries again. An outage waits a post."""
        guild = self._client.get_guild(guild_id)
        if not guild or guild.unavailable or self._background.closing:
            return
        async with self._locks.setdefault(guild_id, asyncio.Lock()):
            due = await self._database.read(rules.handover, guild_id)
            if not due.take and not due.give:
                return
            week = due.week
            try:
                problem = await self._hand_over(guild, due)
            except DISCORD_FAILURES as error:
                problem = Obstacle.TWO_FACTOR if guard.needs_two_factor(error) else Obstacle.REFUSED
                if (
                    not isinstance(error, discord.HTTPException)
                    or error.status not in FINAL_REFUSALS
                ):
                    self._background.report(error)
                    week = None
            if due.offer:
                week = week if problem else None
                await self._database.write(rules.note_problem, due.offer, problem, week)

    async def _hand_over(self, guild: discord.Guild, due: Handover) -> Obstacle | None:
        for crown in due.take:
            try:
                await self._take(guild, crown)
            except discord.Forbidden as error:
                if guard.needs_two_factor(error):  # which holds for every role
                    raise
                if due.offer and crown.role_id == due.offer.role_id:
                    return await guard.obstacle_to(guild, due.offer) or Obstacle.REFUSED
                # A role that is no longer the champion's must not hold up the one that is.
            await self._database.write(rules.forget_crown, crown)
        if due.offer and due.give and (obstacle := await guard.obstacle_to(guild, due.offer)):
            return obstacle
        for crown in due.give:
            await self._give(guild, crown)
        return None

    async def _take(self, guild: discord.Guild, crown: Crown) -> None:
        await self._pacer.wait()
        member = await guard.member_of(guild, crown.user_id)
        if member and (role := member.get_role(crown.role_id)):
            await self._pacer.wait()
            await member.remove_roles(role, reason=_REASON)

    async def _give(self, guild: discord.Guild, crown: Crown) -> None:
        await self._pacer.wait()
        if not (member := await guard.member_of(guild, crown.user_id)):
            # That revises the standings, which brings this round again for the next in line.
            await self._store.write(presence.note, guild.id, crown.user_id, False)
            return
        if member.get_role(crown.role_id) and not await self._database.read(rules.is_noted, crown):
            return  # somebody else gave it, so it is not for the bot to take back
        await self._database.write(rules.note_crown, crown, False)
        await self._pacer.wait()
        await member.add_roles(discord.Object(crown.role_id), reason=_REASON)
        await self._database.write(rules.note_crown, crown, True)
