"""/settings."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from discord import SelectOption

from bot.chat.front_end import AddsToSettings
from bot.chat.layout import Panel, small
from bot.chat.requests import Declined, InteractionRequest, Request
from bot.chat.routing import command, handles
from bot.games.actions import Action
from bot.games.events import GameAmended
from bot.games.languages import member_language
from bot.games.model import Snapshot, Transaction
from bot.games.settings import Setting, SettingChosen
from bot.games.store import Store
from bot.locales import N_, _, speaking


class ChooseSetting(Action, name="setting"):
    setting: str
    menu: int


@dataclass(frozen=True, slots=True)
class SettingsCommands:
    store: Store
    offered: Sequence[Setting]
    sections: Sequence[AddsToSettings] = ()

    def _panel(self, view: Snapshot, user_id: int) -> Panel:
        panel = Panel(_("**Your settings**"), small(_("They follow you to every server.")))
        for setting in self.offered:
            chosen = setting.of(view.db, user_id)
            options = [
                SelectOption(label=_(label), value=value, default=value == chosen)
                for value, label in setting.labels.items()
            ]
            panel.menu(_("Choose"), options, partial(ChooseSetting, setting.name))
        for add in self.sections:
            add(view, panel, user_id)
        return panel

    def save(self, tx: Transaction, user_id: int, name: str, picked: str) -> None:
        setting = next((one for one in self.offered if one.name == name), None)
        if not setting or picked not in setting.labels:
            raise Declined(_("That menu is out of date. /settings shows a new one."))
        tx.lock(user_id)
        setting.choose(tx.db, user_id, picked)
        tx.publish(SettingChosen(user_id))
        for saved in tx.in_progress(user_id):
            tx.publish(GameAmended(saved))

    @command("settings", N_("Choose your deck, who may watch you, and more"))
    async def settings(self, request: Request) -> None:
        await request.send(await self.store.read(self._panel, request.user_id))

    @handles
    async def choose(self, request: InteractionRequest, menu: ChooseSetting) -> None:
        await self.store.write(self.save, request.user_id, menu.setting, request.entered)
        with speaking(await self.store.database.read(member_language, request.user_id)):
            panel = await self.store.read(self._panel, request.user_id)
        await request.update(panel)
