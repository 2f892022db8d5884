"""The full-screen board. Without a PUBLIC_URL, nothing listens and no button appears."""

from bot.chat.client import Closing, Connected
from bot.chat.front_end import Chat
from bot.chat.names import Names
from bot.features.watch.install import Watch
from bot.games.background import Alarm
from bot.games.events import ErasingPlayer, GameAmended
from bot.games.outbox import Owed
from bot.games.services import Services
from bot.games.settings import SettingChosen
from bot.settings import Settings
from bot.web import commands, sign_ins
from bot.web.reading import Reader
from bot.web.server import Server
from bot.web.tab import Shared
from bot.web.tabs import Tabs

_SWEEP_SECONDS = 3600


def install(settings: Settings, services: Services, chat: Chat, watch: Watch) -> None:
    if not settings.public_url:
        return
    store, background = services.store, services.background
    services.additions.append(commands.offer_full_screen)
    watch.added_buttons.append(commands.full_screen_button)
    chat.settings_sections.append(commands.offer_sign_out)
    chat.router.add(commands.WebCommands(store, services.admission, settings.public_origin))

    reader = Reader(services.admission, services.additions)
    tabs = Tabs(store, background, reader, chat.shards)
    names = Names(chat.bot, chat.pacer)
    shared = Shared(services, chat.dispatcher, chat.router, reader, names, tabs.on_new_game)
    server = Server(settings, shared, tabs)
    chat.bot.starters.append(server.start)
    chat.listen(Closing, server.on_closing)
    chat.listen(Owed, tabs.on_change)
    chat.listen(GameAmended, tabs.on_change)
    chat.listen(SettingChosen, tabs.on_setting)
    chat.listen(sign_ins.SignedOut, tabs.on_signed_out)
    chat.listen(ErasingPlayer, tabs.on_signed_out)

    async def sweep() -> float:
        await store.write(sign_ins.forget_expired)
        return _SWEEP_SECONDS

    chat.listen(Connected, Alarm(background, sweep, _SWEEP_SECONDS).ring)
