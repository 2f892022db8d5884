"""Voiding results and excluding members."""

from bot.chat.front_end import Chat
from bot.features.moderation import rules
from bot.features.moderation.commands import ModerateCommands
from bot.games.events import ErasingPlayer
from bot.games.services import Services


def install(services: Services, chat: Chat) -> None:
    services.events.inside(ErasingPlayer, rules.keep_excluded)
    chat.router.add(ModerateCommands(services.store))
