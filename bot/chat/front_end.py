"""The Discord front end, as a feature sees it when it is installed."""

from collections.abc import Callable
from functools import partial

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.chat import emojis, failures
from bot.chat.client import Closing, Connected, JoinedServer, PenguinBot
from bot.chat.dispatcher import Dispatcher
from bot.chat.keeper import Keeper
from bot.chat.layout import Panel
from bot.chat.pacing import Pacer
from bot.chat.routing import Router
from bot.games.background import Alarm
from bot.games.languages import Languages
from bot.games.model import Snapshot
from bot.games.services import Services
from bot.settings import Settings
from bot.storage.shards import Shards

BACKGROUND_REQUESTS_PER_SECOND = 40  # of Discord's 50, which all of a bot's processes share

AddsToStats = Callable[[Snapshot, Panel, int, int | None], None]  # given a player and a server
AddsToSettings = Callable[[Snapshot, Panel, int], None]  # given a member


class Chat:
    def __init__(self, settings: Settings, services: Services) -> None:
        _use_addresses(settings)
        background = services.background
        self.shards = Shards(
            settings.shard_count, settings.shard_ids or range(settings.shard_count)
        )
        self.privacy_url = str(settings.privacy_policy_url or "")
        self.dispatcher = Dispatcher(
            background, services.metrics, Languages(services.store, self.shards), services.limits
        )
        share = BACKGROUND_REQUESTS_PER_SECOND * len(self.shards.ids) / self.shards.total
        self.pacer = Pacer(share, self.dispatcher.in_hand)
        self.router = Router(self.dispatcher, background)
        self.bot = PenguinBot(settings, services, self.dispatcher, self.router)
        self.listen = self.bot.listen
        self.keeper = Keeper(self.bot, services.store, services.outbox, self.pacer, self.shards)
        background.report_expected = failures.report
        self.stats_sections: list[AddsToStats] = []
        self.settings_sections: list[AddsToSettings] = []
        self.health_checks: list[Callable[[], str | None]] = []  # each names what is wrong
        uploads = Alarm(background, partial(emojis.upload_suits, self.bot), emojis.RETRY_SECONDS)
        self.listen(Connected, uploads.ring, services.outbox.recovery.ring)
        self.listen(JoinedServer, self.dispatcher.languages.forget)  # it may have been here before
        self.listen(Closing, services.searches.drop_background)

    def offer_commands(self) -> None:
        """Call this once every feature is installed."""
        for command in self.router.commands.values():
            self.bot.tree.add_command(command)


def _use_addresses(settings: Settings) -> None:
    """discord.py keeps both on its classes."""
    if settings.discord_api_url:
        Route.BASE = str(settings.discord_api_url).rstrip("/")
    if settings.discord_gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(str(settings.discord_gateway_url))
