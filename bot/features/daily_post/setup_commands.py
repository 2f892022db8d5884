"""A server's daily post, as its admins set it up."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import time
from zoneinfo import ZoneInfo

import discord
from discord import ChannelType, app_commands

from bot.chat import permissions
from bot.chat.failures import DISCORD_FAILURES, UNKNOWN_MESSAGE, has_code, refusal_of
from bot.chat.layout import Panel
from bot.chat.options import GameOption, OneOf
from bot.chat.requests import InteractionRequest
from bot.chat.routing import Choices, command, completes, handles
from bot.chat.server_checks import managed_server
from bot.dates.times import read_time
from bot.dates.zones import SeveralZones, read_zone, zones_like
from bot.features.daily import results, servers
from bot.features.daily.challenges import open_in
from bot.features.daily.tables import Post, Problem, Server
from bot.features.daily_post import rules
from bot.features.daily_post.actions import ChooseZone, ShowSetup, StopPinging, SwitchDaily
from bot.features.daily_post.scheduler import Scheduler
from bot.features.daily_post.settings import configure
from bot.features.daily_post.setup_panel import PROBLEMS, setup_panel, what_was_saved
from bot.games.languages import (
    AUTOMATIC,
    LANGUAGE_NAMES,
    choose_for_server,
    chosen_for_server,
    has_language,
    server_language,
)
from bot.games.model import Transaction
from bot.games.outbox import Outbox, owe
from bot.games.store import Store
from bot.locales import ENGLISH, N_, _, spoken
from bot.storage.database import Connection

SetupWarnings = Callable[[int], Awaitable[list[str]]]  # about a server's other settings


class _ChannelId(app_commands.Transformer):
    """A channel or a thread, even an archived one, which discord.py does not have at hand."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        threads = ChannelType.news_thread, ChannelType.public_thread, ChannelType.private_thread
        return [ChannelType.text, ChannelType.news, *threads]

    async def transform(
        self, interaction: discord.Interaction, value: discord.abc.Snowflake, /
    ) -> int:
        return value.id


ChannelOption = app_commands.Transform[int, _ChannelId]
_LANGUAGES = OneOf({AUTOMATIC: N_("Same as this server in Discord"), **LANGUAGE_NAMES})
LanguageOption = app_commands.Transform[str, _LANGUAGES]


def _is_new(db: Connection, guild_id: int) -> bool:
    """Whether a server has neither a daily channel nor a language of its own."""
    return not servers.get(db, guild_id).channel_id and not has_language(db, guild_id)


def _choose_language(tx: Transaction, guild_id: int, language: str) -> bool:
    """Whether that is a change."""
    if language == chosen_for_server(tx.db, guild_id):
        return False
    choose_for_server(tx, guild_id, language)
    tx.publish(results.StandingsChanged(guild_id, open_in(tx, guild_id)[1]))
    return True


def _change_to(asked: ChooseZone, zone: str | None) -> Callable[[Server], Server]:
    def change(old: Server) -> Server:
        by_default = old.enabled or bool(asked.channel_id)
        return replace(
            old,
            channel_id=asked.channel_id or old.channel_id,
            opens_at=old.opens_at if asked.minute is None else time(*divmod(asked.minute, 60)),
            zone=zone or old.zone,
            role_id=asked.role_id or old.role_id,
            variant=asked.variant or old.variant,
            enabled=by_default if asked.enabled is None else asked.enabled,
        )

    return change


@dataclass(frozen=True, slots=True)
class SetupCommands:
    client: discord.Client
    store: Store
    outbox: Outbox
    scheduler: Scheduler
    more_warnings: Sequence[SetupWarnings]

    @command(
        "setup",
        N_("Set up this server's daily challenge, or see its settings"),
        for_managers=True,
        channel=N_("The channel or thread to post it in"),
        time=N_("When it opens, such as 9, 9am or 21.30 (at first, midnight)"),
        timezone=N_("A city or a zone, such as London (at first, UTC)"),
        role=N_("A role to ping with each post"),
        game=N_("Which game to post"),
        enabled=N_("Switch the daily post on or off"),
        language=N_("The language of posts and other shared messages"),
    )
    async def setup(
        self,
        request: InteractionRequest,
        channel: ChannelOption | None = None,
        time: str | None = None,
        timezone: str | None = None,
        role: discord.Role | None = None,
        game: GameOption | None = None,
        enabled: bool | None = None,
        language: LanguageOption | None = None,
    ) -> None:
        opens_at = read_time(time) if time else None
        minute = opens_at.hour * 60 + opens_at.minute if opens_at else None
        asked = ChooseZone(
            channel, minute, role.id if role else None, game.id if game else None, enabled, language
        )
        try:
            zone = read_zone(timezone) if timezone else None
        except SeveralZones as several:
            await request.send(self._which_zone(several.zones, asked))
            return
        await self._apply(request, asked, zone)

    async def _apply(
        self, request: InteractionRequest, asked: ChooseZone, zone: str | None
    ) -> None:
        of_the_daily = zone or replace(asked, language=None) != ChooseZone()
        change = _change_to(asked, zone) if of_the_daily else None
        language = asked.language
        if asked.channel_id and not language:
            language = await self._first_language(request)
        await self._configure(request, change, language)

    async def _first_language(self, request: InteractionRequest) -> str | None:
        """The admin's, where Discord calls a server English for want of a setting of its own."""
        guild = self.client.get_guild(request.guild_id or 0)
        if not guild or "COMMUNITY" in guild.features or spoken() == ENGLISH:
            return None
        return spoken() if await self.store.database.read(_is_new, guild.id) else None

    def _which_zone(self, zones: list[str], asked: ChooseZone) -> Panel:
        labelled = self._with_times(zones).items()
        options = [discord.SelectOption(label=label, value=zone) for label, zone in labelled]
        question = _("That could be more than one time zone. Choose one, and I will save it all.")
        return Panel(question).menu(_("Time zone"), options, lambda number: asked)

    def _with_times(self, zones: list[str]) -> Choices:
        now = self.store.clock()
        times = {zone: f"{now.astimezone(ZoneInfo(zone)):%H:%M}" for zone in zones[:25]}
        return {_("{zone} (now {time})", zone=zone, time=times[zone]): zone for zone in times}

    @completes("setup", "timezone")
    async def zones(self, interaction: discord.Interaction, typed: str) -> Choices:
        return self._with_times(zones_like(typed))

    @handles
    async def zone_chosen(self, request: InteractionRequest, tap: ChooseZone) -> None:
        await self._apply(request, tap, ZoneInfo(request.entered).key)

    @handles
    async def show(self, request: InteractionRequest, tap: ShowSetup) -> None:
        await self._configure(request, None)

    @handles
    async def switch(self, request: InteractionRequest, tap: SwitchDaily) -> None:
        await self._configure(request, lambda old: replace(old, enabled=tap.enabled))

    @handles
    async def stop_pinging(self, request: InteractionRequest, tap: StopPinging) -> None:
        await self._configure(request, lambda old: replace(old, role_id=None))

    async def _configure(
        self,
        request: InteractionRequest,
        change: Callable[[Server], Server] | None,
        language: str | None = None,
    ) -> None:
        guild_id = managed_server(request)
        old = new = await self.store.database.read(servers.get, guild_id)
        new_language = bool(
            language and await self.store.write(_choose_language, guild_id, language)
        )
        if change:
            new = await self.store.write(configure, guild_id, change)
            if job := await self.scheduler.owe_if_due(guild_id):
                await self.outbox.tried(job)
            self.scheduler.alarm.ring()
        saved = []
        if change or language:
            saved = list(what_was_saved(old, new, new_language, self.store.clock()))
        if await self._replace_deleted_post(guild_id):
            saved.append(_("The daily post had been deleted, so I have sent it again."))
        server = await self.store.database.read(servers.get, guild_id)
        problem = server.problem or await self._problem_with(server.channel_id)
        warnings = list(self._warnings(server, problem))
        for more in self.more_warnings:
            warnings += await more(guild_id)
        shared = await self.store.database.read(server_language, guild_id)
        await request.update(setup_panel(server, shared, saved, warnings))

    async def _replace_deleted_post(self, guild_id: int) -> bool:
        """Only /setup does this, since a moderator may have meant to delete it."""
        post = await self.store.read(rules.open_post, guild_id)
        if not post or not await self._is_deleted(post):
            return False
        job = rules.ResendPost(guild_id, post.day, deleted_id=post.message_id)
        await self.store.write(owe, job)
        await self.outbox.tried(job)
        new = await self.store.read(rules.open_post, guild_id)
        return bool(new and new.message_id not in (None, post.message_id))

    async def _is_deleted(self, post: Post) -> bool:
        """False also if Discord does not say."""
        if post.message_id:
            channel = self.client.get_partial_messageable(post.channel_id)
            try:
                await channel.fetch_message(post.message_id)
            except DISCORD_FAILURES as error:
                return has_code(error, UNKNOWN_MESSAGE)
        return False

    async def _problem_with(self, channel_id: int | None) -> Problem | None:
        """Only Discord can tell a deleted channel from an archived thread."""
        if not channel_id or self.client.get_channel(channel_id):
            return None
        refused = await refusal_of(self.client.fetch_channel(channel_id))
        return refused and (Problem.CHANNEL_GONE if refused.gone else Problem.NOT_ALLOWED)

    def _warnings(self, server: Server, problem: Problem | None) -> Iterator[str]:
        if not server.channel_id:
            return
        guild, channel = self.client.get_guild(server.guild_id), f"<#{server.channel_id}>"
        if problem:
            yield _(PROBLEMS[problem], channel=channel, code=server.problem_code)
        if lacking := ", ".join(permissions.missing(self.client, server.channel_id)):
            yield _("In {channel} I am missing: **{names}**.", channel=channel, names=lacking)
        role = guild.get_role(server.role_id) if guild and server.role_id else None
        allowed = permissions.granted(self.client, server.channel_id)
        if role and not role.mentionable and allowed and not allowed.mention_everyone:
            yield _("That role can't be pinged until it allows anyone to @mention it.")
