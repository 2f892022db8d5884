"""Asking Discord who is still on a server."""

from bot.chat.front_end import Chat
from bot.features.daily_post.rules import PostSent
from bot.features.departures.checks import MemberChecks
from bot.features.leaderboard.commands import StandingsShown
from bot.games.services import Services


def install(services: Services, chat: Chat) -> None:
    checks = MemberChecks(chat.bot, services.store, services.background, chat.pacer)
    chat.listen(PostSent, checks.on_post_sent)
    chat.listen(StandingsShown, checks.on_standings_shown)
