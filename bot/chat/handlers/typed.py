"""Moves typed as text: in /move, a text box, a DM, a mention or a game's channel."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

import discord

from bot.chat.panel import Panel
from bot.chat.panels.wording import told
from bot.chat.requests import MessageRequest, Request
from bot.engine.deals import deal
from bot.engine.notation import looks_like_move
from bot.engine.position import Position
from bot.engine.variants import VARIANTS
from bot.services.errors import NoGame, Refusal
from bot.services.games import Turn

if TYPE_CHECKING:
    from bot.chat.client import PenguinBot


async def play_text(request: Request, turn: Turn, text: str) -> None:
    saved, reading = await request.services.games.play_text(turn, text)
    if reading.steps:
        await request.bot.boards.show(request, saved, told(reading.steps))
    else:
        cards = ", ".join(map(str, reading.skipped))
        await request.send(Panel(f"{cards} has already gone home by itself."))


@cache
def _sample_positions() -> list[Position]:
    return [deal(variant, 1) for variant in VARIANTS.values()]


async def hear(bot: "PenguinBot", message: discord.Message) -> None:
    """Answer a message if it is for the bot. Its text is neither stored nor logged."""
    if message.author.bot or message.is_system() or not message.content or not bot.user:
        return
    # A phone's suggestion list offers the bot's own role as readily as the bot.
    role = message.guild.self_role if message.guild else None
    names = f"<@!?{bot.user.id}>" + (f"|<@&{role.id}>" if role else "")
    text, mentions = re.subn(f"(?:{names})[,:]?", " ", message.content)
    addressed = bool(mentions) or not message.guild
    # Most chat is turned away here, before it costs a query.
    if not addressed and not any(looks_like_move(one, text) for one in _sample_positions()):
        return
    request = MessageRequest(bot, message)

    async def handle() -> None:
        if not addressed:
            with suppress(NoGame):
                await play_text(request, replace(request.turn(), overheard=True), text)
        elif text.strip():
            await play_text(request, request.turn(), text)
        else:
            raise Refusal("Follow my name with a move, such as `3 to cell`. /help has the rest.")

    await bot.desk.serve(request, handle)
