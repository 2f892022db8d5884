"""Medals, first wins and personal bests."""

from bot.chat.front_end import Chat
from bot.features.medals import panels
from bot.games.services import Services


def install(services: Services, chat: Chat) -> None:
    services.additions.append(panels.earnings)
    chat.stats_sections.append(panels.add_to_stats)
