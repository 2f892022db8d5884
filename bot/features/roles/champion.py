"""Passing the champion's role to each week's winners."""

from dataclasses import dataclass

import discord

from bot.chat.failures import NEEDS_TWO_FACTOR, refusal_of
from bot.chat.members import member_of
from bot.chat.pacing import Pacer
from bot.features.departures import rules as departures
from bot.features.roles import guard, rules
from bot.features.roles.rules import Handover, Holder, PassChampionRole, TakeRoleBack
from bot.features.roles.tables import Obstacle
from bot.games.outbox import RetryLater
from bot.games.store import Store

_REASON = "Penguin's weekly champion"  # for the audit log
_OUTAGE_SECONDS = 60


@dataclass(frozen=True, slots=True)
class ChampionRole:
    """It compares who should hold the role with who does, so it can stop anywhere and go on."""

    client: discord.Client
    store: Store
    pacer: Pacer

    async def take_back(self, job: TakeRoleBack) -> None:
        guild = self.client.get_guild(job.holder.guild_id)  # or it is another process's
        await self._take(guild or await self.client.fetch_guild(job.holder.guild_id), job.holder)

    async def pass_on(self, job: PassChampionRole) -> None:
        """A refusal stands for the week, or until an admin tries again."""
        if not (guild := self.client.get_guild(job.guild_id)):
            return  # it is another process's, which does this after the server's next post
        if guild.unavailable:
            raise RetryLater(_OUTAGE_SECONDS)
        due = await self.store.database.read(rules.handover, guild.id)
        if not due.take and not due.give:
            return
        problem = await self._hand_over(guild, due)
        if due.offer:
            week = due.week if problem else None
            await self.store.database.write(rules.note_problem, due.offer, problem, week)

    async def _hand_over(self, guild: discord.Guild, due: Handover) -> Obstacle | None:
        for holder in due.take:
            if refused := await refusal_of(self._take(guild, holder)):
                if refused.code == NEEDS_TWO_FACTOR:  # which holds for every role
                    return Obstacle.TWO_FACTOR
                if due.offer and holder.role_id == due.offer.role_id:
                    return await guard.obstacle_to(guild, due.offer) or Obstacle.REFUSED
                # A role that is no longer the champion's must not hold up the one that is.
            await self.store.database.write(rules.forget_holder, holder)
        if due.offer and due.give and (obstacle := await guard.obstacle_to(guild, due.offer)):
            return obstacle
        for holder in due.give:
            if refused := await refusal_of(self._give(guild, holder)):
                return Obstacle.TWO_FACTOR if refused.code == NEEDS_TWO_FACTOR else Obstacle.REFUSED
        return None

    async def _take(self, guild: discord.Guild, holder: Holder) -> None:
        await self.pacer.wait()
        member = await member_of(guild, holder.user_id)
        if member and (role := member.get_role(holder.role_id)):
            await self.pacer.wait()
            await member.remove_roles(role, reason=_REASON)

    async def _give(self, guild: discord.Guild, holder: Holder) -> None:
        await self.pacer.wait()
        if not (member := await member_of(guild, holder.user_id)):
            # That revises the standings, which brings this round again for the next in line.
            await self.store.write(departures.note, guild.id, holder.user_id, False)
            return
        if member.get_role(holder.role_id) and not await self.store.database.read(
            rules.is_noted, holder
        ):
            return  # somebody else gave it, so it is not for the bot to take back
        await self.store.database.write(rules.note_holder, holder, False)
        await self.pacer.wait()
        await member.add_roles(discord.Object(holder.role_id), reason=_REASON)
        await self.store.database.write(rules.note_holder, holder, True)
