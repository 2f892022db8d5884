"""A server's daily post, as its admins set it up."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

import discord
from discord import app_commands

from bot.chat import permissions
from bot.chat.handlers.options import GameOption
from bot.chat.ids import Act
from bot.chat.panels.daily import setup_panel
from bot.chat.requests import InteractionRequest
from bot.chat.routing import Choices, Interaction, action, command, completer
from bot.services.errors import Refusal
from bot.services.typed_times import read_time, read_zone, zones_like
from bot.storage.records import Server


@app_commands.guild_only()
@app_commands.guild_install()
@app_commands.default_permissions(manage_guild=True)
@command(
    "setup",
    "Set up this server's daily challenge, or see its settings",
    channel="Where to post it",
    time="When it opens, such as 9, 9am or 21.30 (at first, midnight)",
    timezone="A city or a zone, such as London (at first, UTC)",
    role="A role to ping with each post",
    game="Which game to post",
    enabled="Switch the daily post on or off",
)
async def setup_command(
    request: InteractionRequest,
    channel: discord.TextChannel | None = None,
    time: str | None = None,
    timezone: str | None = None,
    role: discord.Role | None = None,
    game: GameOption | None = None,
    enabled: bool | None = None,
) -> None:
    changes = {
        "channel_id": channel and channel.id,
        "opens_at": read_time(time) if time else None,
        "zone": read_zone(timezone) if timezone else None,
        "role_id": role and role.id,
        "variant": game and game.id,
        "enabled": True if channel and enabled is None else enabled,
    }
    await _configure(request, **{name: new for name, new in changes.items() if new is not None})


@setup_command.autocomplete("timezone")
@completer
async def _zones(interaction: Interaction, typed: str) -> Choices:
    now: datetime = interaction.client.services.clock()
    return [
        app_commands.Choice(name=f"{zone} (now {now.astimezone(ZoneInfo(zone)):%H:%M})", value=zone)
        for zone in zones_like(typed)[:25]
    ]


@action(Act.DAILY_SWITCH)
async def _switch(request: InteractionRequest, enabled: bool) -> None:
    await _configure(request, enabled=enabled)


@action(Act.STOP_PINGING)
async def _stop_pinging(request: InteractionRequest) -> None:
    await _configure(request, role_id=None)


async def _configure(request: InteractionRequest, **changes: Any) -> None:
    guild_id, posting = request.guild_id, request.services.posting
    if not guild_id or not request.interaction.permissions.manage_guild:
        raise Refusal("Only members with Manage Server can set up the daily challenge.")
    if changes:
        await posting.configure(guild_id, **changes)
        await request.bot.poster.post(guild_id)
        request.bot.poster.alarm.ring()
    server = await posting.settings(guild_id)
    await request.update(setup_panel(server, list(_warnings(request, server))))


def _warnings(request: InteractionRequest, server: Server) -> Iterator[str]:
    if not server.channel_id:
        return
    guild = request.bot.get_guild(server.guild_id)
    if guild and not guild.get_channel(server.channel_id) and not server.problem:
        yield "The daily channel has been deleted."
    if lacking := permissions.missing(request.bot, server.channel_id):
        yield f"In <#{server.channel_id}> I am missing: **{', '.join(lacking)}**."
    role = guild.get_role(server.role_id) if guild and server.role_id else None
    allowed = permissions.granted(request.bot, server.channel_id)
    if role and not role.mentionable and allowed and not allowed.mention_everyone:
        yield "That role can't be pinged until it allows anyone to @mention it."
