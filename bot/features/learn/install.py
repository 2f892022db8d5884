"""Lessons and help."""

from bot.chat.front_end import Chat
from bot.features.learn.commands import LearnCommands, lesson_guide, offer_of_lessons
from bot.features.learn.help import HelpCommands
from bot.features.learn.modes import Learning
from bot.features.play.boards import Boards
from bot.games.services import Services


def install(services: Services, chat: Chat, boards: Boards) -> None:
    store = services.store
    store.add_modes(Learning)
    services.additions.extend([lesson_guide, offer_of_lessons])
    chat.router.add(
        HelpCommands(store, chat.privacy_url), LearnCommands(store, services.turns, boards)
    )
