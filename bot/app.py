"""Reads the settings, and wires the parts together."""

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.chat.client import PenguinBot
from bot.metrics import Metrics
from bot.services.calendar import Clock
from bot.services.hub import Services
from bot.settings import Settings, load_settings
from bot.storage.database import Database

__all__ = ["create_bot"]


def create_bot(settings: Settings | None = None, clock: Clock | None = None) -> PenguinBot:
    """The bot, configured from the environment by default, and not yet connected."""
    settings = settings or load_settings()
    # discord.py keeps both addresses on its classes.
    if settings.discord_api_url:
        Route.BASE = str(settings.discord_api_url).rstrip("/")
    if settings.discord_gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(str(settings.discord_gateway_url))
    metrics = Metrics()
    # Looked up at each call, so that a simulator can put its own clock there.
    clock = clock or (lambda: discord.utils.utcnow())
    return PenguinBot(settings, Services(Database(settings.database_url), clock, metrics), metrics)
