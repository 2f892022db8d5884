"""/leaderboard. It is installed after every feature that adds a ranking."""

from bot.chat.front_end import Chat
from bot.features.leaderboard.commands import Leaderboards
from bot.games.services import Services


def install(services: Services, chat: Chat) -> None:
    leaderboards = Leaderboards(services.store, services.rankings)
    chat.router.add(leaderboards)
    leaderboards.offer_rankings(chat.router.commands["leaderboard"])
