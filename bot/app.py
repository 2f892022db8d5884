"""The list of features. Each is handed the earlier ones that it builds on."""

import discord

from bot.chat.client import PenguinBot
from bot.chat.front_end import Chat
from bot.features.account import install as account
from bot.features.daily import install as daily
from bot.features.daily_post import install as daily_post
from bot.features.departures import install as departures
from bot.features.leaderboard import install as leaderboard
from bot.features.learn import install as learn
from bot.features.medals import install as medals
from bot.features.member_posts import install as member_posts
from bot.features.moderation import install as moderation
from bot.features.play import install as play
from bot.features.puzzle import install as puzzle
from bot.features.race import install as race
from bot.features.recap import install as recap
from bot.features.reminders import install as reminders
from bot.features.roles import install as roles
from bot.features.score_card import install as score_card
from bot.features.study import install as study
from bot.features.watch import install as watch
from bot.games.services import Services
from bot.games.store import Clock
from bot.settings import Settings, load_settings
from bot.web import install as web

__all__ = ["create_bot"]


class App:
    def __init__(self, settings: Settings | None = None, clock: Clock | None = None) -> None:
        settings = settings or load_settings()
        # Looked up at each call, so that a simulator can put its own clock there.
        clock = clock or (lambda: discord.utils.utcnow())
        self.services = services = Services(settings.database_url, clock)
        self.chat = chat = Chat(settings, services)
        self.bot = chat.bot

        boards = play.install(services, chat)
        study_tools = study.install(services, chat, boards)
        posts = member_posts.install(services, chat)
        score_card.install(services, chat, boards, study_tools, posts)
        learn.install(services, chat, boards)
        live = watch.install(services, chat, boards)
        race.install(services, chat, boards)
        puzzle.install(services, chat, boards, study_tools, posts)
        challenges = daily.install(services, chat, boards, study_tools, posts)
        leaderboard.install(services, chat)
        daily_posts = daily_post.install(services, chat, challenges)
        medals.install(services, chat)
        recap.install(services, chat, boards, study_tools.gate, daily_posts)
        departures.install(services, chat)
        roles.install(services, chat, daily_posts.setup_warnings)
        reminders.install(services, chat)
        moderation.install(services, chat)
        account.install(services, chat)
        web.install(settings, services, chat, live)
        chat.offer_commands()


def create_bot(settings: Settings | None = None, clock: Clock | None = None) -> PenguinBot:
    """The bot, configured from the environment by default, and not yet connected."""
    return App(settings, clock).bot
