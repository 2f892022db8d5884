"""A member's stats, settings and data."""

from bot.chat.client import LeftServer
from bot.chat.front_end import Chat
from bot.chat.services import Services
from bot.features.account.commands import AccountCommands
from bot.features.account.settings import SettingsCommands


def install(services: Services, chat: Chat) -> None:
    store = services.store
    account = AccountCommands(store, services.export_editors, chat.stats_sections, chat.privacy_url)
    chat.router.add(account, SettingsCommands(store, services.settings))
    chat.listen(LeftServer, account.on_left_server)
