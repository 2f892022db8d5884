"""/moderate."""

from dataclasses import dataclass

import discord

from bot.chat.layout import Panel
from bot.chat.requests import InteractionRequest
from bot.chat.routing import command, handles
from bot.chat.server_checks import managed_server
from bot.features.moderation import actions, panels, queries, rules
from bot.games.store import Store
from bot.locales import N_, _


@dataclass(frozen=True, slots=True)
class ModerateCommands:
    store: Store

    @command(
        "moderate",
        N_("Look into results, void them, exclude a member or start a table afresh"),
        for_managers=True,
        member=N_("Whose results to look into"),
    )
    async def moderate(
        self, request: InteractionRequest, member: discord.User | None = None
    ) -> None:
        if member:
            await self.show(request, actions.ShowRecord(member.id, 0))
            return
        excluded = await self.store.database.read(queries.excluded_names, managed_server(request))
        await request.send(panels.server_panel(excluded))

    @handles
    async def show(self, request: InteractionRequest, tap: actions.ShowRecord) -> None:
        whose = managed_server(request), tap.user_id
        record = await self.store.database.read(queries.record_of, *whose, tap.page)
        await request.update(panels.record_panel(record))

    @handles
    async def pick(self, request: InteractionRequest, tap: actions.PickExcluded) -> None:
        await self.show(request, actions.ShowRecord(int(request.entered), 0))

    @handles
    async def void(self, request: InteractionRequest, tap: actions.SetVoided) -> None:
        whose = managed_server(request), tap.user_id
        await self.store.write(rules.set_voided, *whose, tap.source, tap.source_id, tap.voided)
        await self.show(request, actions.ShowRecord(tap.user_id, tap.page))

    @handles
    async def exclude(self, request: InteractionRequest, tap: actions.SetExcluded) -> None:
        whose = managed_server(request), tap.user_id
        await self.store.write(rules.set_excluded, *whose, tap.excluded)
        await self.show(request, actions.ShowRecord(tap.user_id, 0))

    @handles
    async def start_afresh(self, request: InteractionRequest, tap: actions.StartAfresh) -> None:
        guild_id = managed_server(request)
        if not tap.confirmed:
            await request.update(panels.afresh_question(tap.source))
            return
        await self.store.write(rules.start_afresh, guild_id, tap.source)
        done = _("A new table has begun. The old one is under **Earlier** in /leaderboard.")
        await request.update(Panel(done))
