"""A member's two ways to be reminded: the daily's ping role, and a DM before a streak lapses."""

from dataclasses import dataclass

import discord

from bot.chat.failures import NEEDS_TWO_FACTOR, refusal_of
from bot.chat.layout import Panel
from bot.chat.requests import Declined, InteractionRequest
from bot.chat.routing import handles
from bot.features.daily.actions import ShowReminders
from bot.features.reminders import rules
from bot.features.reminders.actions import WantPing, WantReminder
from bot.features.reminders.rules import HOURS_OF_NOTICE
from bot.features.roles import guard
from bot.features.roles import rules as roles
from bot.features.roles.tables import Obstacle, Offer, Purpose
from bot.games.actions import Button
from bot.games.store import Store
from bot.locales import _


@dataclass(frozen=True, slots=True)
class ReminderCommands:
    client: discord.Client
    store: Store

    async def _ping_offer(self, request: InteractionRequest) -> Offer | None:
        return await self.store.database.read(roles.offer_of, request.guild_id or 0, Purpose.PING)

    async def _panel(self, request: InteractionRequest, has_role: bool | None = None) -> Panel:
        wish = await self.store.database.read(rules.wish_of, request.user_id)
        offer, member = await self._ping_offer(request), request.interaction.user
        panel = Panel(_("**Reminders**"))
        if offer and isinstance(member, discord.Member):
            role = f"<@&{offer.role_id}>"
            if has_role is None:
                has_role = member.get_role(offer.role_id) is not None
            if has_role:
                panel.text(_("You have {role}, so each daily post pings you.", role=role))
            else:
                panel.text(_("Take {role} to be pinged by each daily post.", role=role))
            label = _("Drop the role") if has_role else _("Take the role")
            panel.buttons(Button(label, WantPing(not has_role)))
        if wish.wanted:
            state = _(
                "I will send you one DM, {n} hours before your streak would lapse.",
                n=HOURS_OF_NOTICE,
            )
        else:
            state = _("I send you no DMs. You can have one before your streak would lapse.")
        refused = _("⚠️ Discord would not deliver the last one. Allow DMs from me, and ask again.")
        label = _("Stop the DMs") if wish.wanted else _("DM me")
        panel.text(state, refused if wish.refused else None)
        return panel.buttons(Button(label, WantReminder(not wish.wanted)))

    @handles
    async def show(self, request: InteractionRequest, tap: ShowReminders) -> None:
        await request.send(await self._panel(request))

    @handles
    async def want_reminder(self, request: InteractionRequest, tap: WantReminder) -> None:
        if tap.wanted:
            await self.store.write(rules.ask, request.user_id)
        else:
            await self.store.write(rules.stop, request.user_id)
        on_a_panel = bool(request.pressed and request.pressed.flags.components_v2)
        await request.answer(await self._panel(request), in_place=on_a_panel)

    @handles
    async def want_ping(self, request: InteractionRequest, tap: WantPing) -> None:
        offer, member = await self._ping_offer(request), request.interaction.user
        guild = self.client.get_guild(request.guild_id or 0)
        if not offer or not guild or not isinstance(member, discord.Member):
            raise Declined(_("This server does not let members take its ping role."))
        cannot = _("I can't change that role just now. An admin can see why in /setup.")
        if await guard.obstacle_to(guild, offer):
            raise Declined(cannot)
        change = member.add_roles if tap.wanted else member.remove_roles
        write = self.store.database.write
        role = discord.Object(offer.role_id)
        if refused := await refusal_of(change(role, reason="Asked for with Remind me")):
            if refused.code == NEEDS_TWO_FACTOR:
                await write(roles.note_problem, offer, Obstacle.TWO_FACTOR, None)
            raise Declined(cannot)
        if offer.problem:
            await write(roles.note_problem, offer, None, None)
        await request.update(await self._panel(request, has_role=tap.wanted))
