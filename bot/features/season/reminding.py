"""A member's two ways to be reminded: the daily's ping role, and a DM before a streak lapses."""

from typing import Any

import discord
from discord.utils import format_dt

from bot.chat.layout import Panel
from bot.chat.pacing import Pacer
from bot.chat.plain_text import plain_message
from bot.chat.requests import Declined, InteractionRequest
from bot.chat.routing import handles
from bot.features.daily.actions import ShowReminders
from bot.features.daily.modes import title_of
from bot.features.season import guard, reminders, rules
from bot.features.season.reminders import HOURS_OF_NOTICE, Reminder
from bot.features.season.tables import Obstacle, Offer, Purpose
from bot.games.actions import Action, Button
from bot.games.background import Alarm, Background
from bot.games.store import Store
from bot.locales import _, ngettext, speaking

_RETRY_SECONDS = 60


class WantPing(Action, name="ping-me"):
    wanted: bool


class WantReminder(Action, name="remind-me"):
    wanted: bool


def _reminder_message(reminder: Reminder) -> dict[str, Any]:
    """It has no Play button: opened in a DM, the challenge would take no place on a server."""
    warning = ngettext(
        "🔥 Win {title} to keep your streak of {n} day.",
        "🔥 Win {title} to keep your streak of {n} days.",
        reminder.streak,
        title=title_of(reminder.challenge),
    )
    stop = Button(_("Stop these reminders"), WantReminder(False))
    closing = _("Closing time: {when}.", when=format_dt(reminder.closes_at, "R"))
    how = _("Open it with /daily, where you usually play.")
    return plain_message(f"{warning}\n{how} {closing}", stop)


class Reminding:
    def __init__(
        self, client: discord.Client, store: Store, background: Background, pacer: Pacer
    ) -> None:
        self._client, self._store, self._background, self._pacer = client, store, background, pacer
        self.alarm = Alarm(background, self._send_all_due, _RETRY_SECONDS)

    async def _send_all_due(self) -> float | None:
        while not self._background.closing:
            if not (earliest := await self._store.database.read(reminders.earliest)):
                break
            user_id, due_at = earliest
            if (wait := (due_at - self._store.clock()).total_seconds()) > 0:
                return wait
            await self._pacer.wait()
            if reminder := await self._store.write(reminders.claim, user_id):
                await self._send(user_id, reminder)
        return None

    async def _send(self, user_id: int, reminder: Reminder) -> None:
        with speaking(reminder.language):
            message = _reminder_message(reminder)
        try:
            channel = await self._client.create_dm(discord.Object(user_id))
            await self._pacer.wait()
            await channel.send(**message)
        except discord.Forbidden:
            await self._store.write(reminders.stop, user_id, refused=True)

    async def _ping_offer(self, request: InteractionRequest) -> Offer | None:
        return await self._store.database.read(rules.offer_of, request.guild_id or 0, Purpose.PING)

    async def _panel(self, request: InteractionRequest, has_role: bool | None = None) -> Panel:
        wish = await self._store.database.read(reminders.wish_of, request.user_id)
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
            await self._store.write(reminders.ask, request.user_id)
        else:
            await self._store.write(reminders.stop, request.user_id)
        on_a_panel = bool(request.pressed and request.pressed.flags.components_v2)
        await request.answer(await self._panel(request), in_place=on_a_panel)

    @handles
    async def want_ping(self, request: InteractionRequest, tap: WantPing) -> None:
        offer, member = await self._ping_offer(request), request.interaction.user
        guild = self._client.get_guild(request.guild_id or 0)
        if not offer or not guild or not isinstance(member, discord.Member):
            raise Declined(_("This server does not let members take its ping role."))
        cannot = _("I can't change that role just now. An admin can see why in /setup.")
        if await guard.obstacle_to(guild, offer):
            raise Declined(cannot)
        change = member.add_roles if tap.wanted else member.remove_roles
        write = self._store.database.write
        try:
            await change(discord.Object(offer.role_id), reason="Asked for with Remind me")
        except (discord.Forbidden, discord.NotFound) as error:
            if guard.needs_two_factor(error):
                await write(rules.note_problem, offer, Obstacle.TWO_FACTOR, None)
            raise Declined(cannot) from None
        if offer.problem:
            await write(rules.note_problem, offer, None, None)
        await request.update(await self._panel(request, has_role=tap.wanted))
