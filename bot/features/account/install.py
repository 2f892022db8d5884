"""A member's stats, settings and data."""

from bot.chat.client import Connected, JoinedServer, LeftServer
from bot.chat.front_end import Chat
from bot.features.account.commands import AccountCommands
from bot.features.account.servers import JoinedServers
from bot.features.account.settings import SettingsCommands
from bot.games.services import Services


def install(services: Services, chat: Chat) -> None:
    store = services.store
    account = AccountCommands(store, services.export_editors, chat.stats_sections, chat.privacy_url)
    chat.router.add(account, SettingsCommands(store, services.settings, chat.settings_sections))

    servers = JoinedServers(chat.bot, store.database, chat.shards)
    chat.listen(Connected, servers.on_connected)
    chat.listen(JoinedServer, servers.on_joined)
    chat.listen(LeftServer, servers.on_left)
