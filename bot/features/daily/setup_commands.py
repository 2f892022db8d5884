"""A server's daily post, as its admins set it up."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from zoneinfo import ZoneInfo

import discord
from discord import ButtonStyle
from discord.utils import format_dt

from bot.chat import permissions
from bot.chat.layout import Button, Panel
from bot.chat.options import GameOption
from bot.chat.requests import Declined, InteractionRequest
from bot.chat.routing import Choices, command, completes, handles
from bot.engine.variants import VARIANTS
from bot.features.daily import posting, servers
from bot.features.daily.actions import StopPinging, SwitchDaily
from bot.features.daily.panels import role_mention
from bot.features.daily.poster import Poster
from bot.features.daily.tables import Problem, Server
from bot.features.daily.typed_times import read_time, read_zone, zones_like
from bot.games.store import Store
from bot.locales import N_, _

_PROBLEMS = {
    Problem.CHANNEL_GONE: N_("The daily channel has been deleted."),
    Problem.ARCHIVED: N_("{channel} is an archived thread."),
    Problem.NOT_ALLOWED: N_("I could not post in {channel}, for want of a permission."),
    Problem.REFUSED: N_("Discord refused the post in {channel} (code {code})."),
    Problem.INTERRUPTED: N_(
        "I was interrupted while posting, and without Read Message History I can't tell"
        " whether the post went out, so I did not repeat it."
    ),
}


def setup_panel(server: Server, warnings: list[str]) -> Panel:
    if not server.channel_id:
        return Panel(
            _("**The daily challenge has no channel here.**"),
            _("Start it with `/setup channel:#general time:9am timezone:London`."),
        )
    state, next_post = _("**The daily challenge is off.**"), _("Next post: none")
    if due := server.next_post_at:
        state = _("**The daily challenge is on.**")
        next_post = _("Next post: {time}", time=f"{format_dt(due, 'F')} ({format_dt(due, 'R')})")
    elif server.enabled:
        state = _("**The daily challenge is paused.**")
        next_post = _("Next post: none until this is mended and /setup is run again")
    retry = Button(_("Try again"), SwitchDaily(True), ButtonStyle.primary)
    return Panel(
        state,
        _("Channel: {channel}", channel=f"<#{server.channel_id}>"),
        _("Game: {game}", game=VARIANTS[server.variant].name),
        _("Opens at: {time} `{zone}`", time=f"{server.opens_at:%H:%M}", zone=server.zone),
        _("Pings: {role}", role=role_mention(server) or _("nobody")),
        next_post,
        *(f"⚠️ {warning}" for warning in warnings),
    ).buttons(
        retry if server.enabled and server.problem else None,
        Button(
            _("Switch off") if server.enabled else _("Switch on"), SwitchDaily(not server.enabled)
        ),
        Button(_("Stop pinging"), StopPinging()) if server.role_id else None,
    )


@dataclass(frozen=True, slots=True)
class SetupCommands:
    client: discord.Client
    store: Store
    poster: Poster

    @command(
        "setup",
        N_("Set up this server's daily challenge, or see its settings"),
        for_managers=True,
        channel=N_("Where to post it"),
        time=N_("When it opens, such as 9, 9am or 21.30 (at first, midnight)"),
        timezone=N_("A city or a zone, such as London (at first, UTC)"),
        role=N_("A role to ping with each post"),
        game=N_("Which game to post"),
        enabled=N_("Switch the daily post on or off"),
    )
    async def setup(
        self,
        request: InteractionRequest,
        channel: discord.TextChannel | None = None,
        time: str | None = None,
        timezone: str | None = None,
        role: discord.Role | None = None,
        game: GameOption | None = None,
        enabled: bool | None = None,
    ) -> None:
        opens_at, zone = time and read_time(time), timezone and read_zone(timezone)

        def change(old: Server) -> Server:
            return replace(
                old,
                channel_id=channel.id if channel else old.channel_id,
                opens_at=opens_at or old.opens_at,
                zone=zone or old.zone,
                role_id=role.id if role else old.role_id,
                variant=game.id if game else old.variant,
                enabled=(old.enabled or bool(channel)) if enabled is None else enabled,
            )

        asked = channel or time or timezone or role or game or enabled is not None
        await self._configure(request, change if asked else None)

    @completes("setup", "timezone")
    async def zones(self, interaction: discord.Interaction, typed: str) -> Choices:
        now = self.store.clock()
        times = {zone: f"{now.astimezone(ZoneInfo(zone)):%H:%M}" for zone in zones_like(typed)[:25]}
        return {_("{zone} (now {time})", zone=zone, time=times[zone]): zone for zone in times}

    @handles
    async def switch(self, request: InteractionRequest, tap: SwitchDaily) -> None:
        await self._configure(request, lambda old: replace(old, enabled=tap.enabled))

    @handles
    async def stop_pinging(self, request: InteractionRequest, tap: StopPinging) -> None:
        await self._configure(request, lambda old: replace(old, role_id=None))

    async def _configure(
        self, request: InteractionRequest, change: Callable[[Server], Server] | None
    ) -> None:
        guild_id = request.guild_id
        if not guild_id or not request.interaction.permissions.manage_guild:
            raise Declined(_("Only members with Manage Server can set up the daily challenge."))
        if change:
            await self.store.write(posting.configure, guild_id, change)
            await self.poster.post(guild_id)
            self.poster.alarm.ring()
        server = await self.store.database.read(servers.get, guild_id)
        await request.update(setup_panel(server, list(self._warnings(server))))

    def _warnings(self, server: Server) -> Iterator[str]:
        if not server.channel_id:
            return
        guild, channel = self.client.get_guild(server.guild_id), f"<#{server.channel_id}>"
        gone = guild and not guild.get_channel(server.channel_id)
        if problem := server.problem or (gone and Problem.CHANNEL_GONE):
            yield _(_PROBLEMS[problem], channel=channel, code=server.problem_code)
        if lacking := ", ".join(permissions.missing(self.client, server.channel_id)):
            yield _("In {channel} I am missing: **{names}**.", channel=channel, names=lacking)
        role = guild.get_role(server.role_id) if guild and server.role_id else None
        allowed = permissions.granted(self.client, server.channel_id)
        if role and not role.mentionable and allowed and not allowed.mention_everyone:
            yield _("That role can't be pinged until it allows anyone to @mention it.")
