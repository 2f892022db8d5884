"""Leaderboards and statistics."""

import discord
from discord import app_commands

from bot.chat.handlers.options import GameOption
from bot.chat.ids import Act
from bot.chat.panel import Panel
from bot.chat.panels.records import PERIODS, leaderboard_panel, stats_panel
from bot.chat.requests import InteractionRequest
from bot.chat.routing import action, command
from bot.engine.variants import PENGUIN, VARIANTS, Variant
from bot.services.errors import Refusal
from bot.services.results import Period


async def _leaderboard(
    request: InteractionRequest, variant: Variant | None, period: Period, number: int
) -> Panel:
    if not request.guild_id:
        raise Refusal("Leaderboards belong to servers. /stats has your own records.")
    usual, today = await request.services.challenges.today(request.guild_id)
    variant = variant or usual
    page = await request.services.leaderboards.page(
        request.guild_id, variant, period, today, number, request.user_id
    )
    return leaderboard_panel(variant, period, number, page)


@command(
    "leaderboard",
    "This server's daily standings",
    period="Today, this week, this month or all time",
    game="Another game's daily",
)
@app_commands.choices(
    period=[app_commands.Choice(name=name, value=period.value) for period, name in PERIODS.items()]
)
async def leaderboard_command(
    request: InteractionRequest, period: str = Period.TODAY.value, game: GameOption | None = None
) -> None:
    await request.send(await _leaderboard(request, game, Period(period), 0))


@action(Act.LEADERBOARD)
async def _turn_page(
    request: InteractionRequest, variant: str, period: Period, number: int | None = None
) -> None:
    panel = await _leaderboard(request, VARIANTS[variant], period, number or 0)
    await request.answer(panel, in_place=number is not None)


@command(
    "stats",
    "Games, wins, streaks and scores against par",
    player="Someone else",
    game="Penguin, or one of its cousins",
)
async def stats_command(
    request: InteractionRequest, player: discord.User | None = None, game: GameOption = PENGUIN
) -> None:
    request.expects_public = True
    user_id = player.id if player else request.user_id
    stats = await request.services.stats.of(user_id, game)
    await request.send(await stats_panel(user_id, stats, request.can_attach), private=False)
