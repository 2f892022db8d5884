"""/settings: a member's own preferences, and the settings that features add."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from discord import SelectOption

from bot.chat.layout import Panel, small
from bot.chat.requests import InteractionRequest, Request
from bot.chat.routing import command, handles
from bot.games import queries
from bot.games.actions import Action
from bot.games.events import GameAmended
from bot.games.languages import member_language
from bot.games.model import Snapshot, Transaction
from bot.games.settings import Setting
from bot.games.store import Store
from bot.locales import N_, _, speaking
from render.scene import Deck

# A label begins with its state, since a phone cuts off the end of a long one.
_PREFERENCES: dict[str, dict[Any, str]] = {
    "deck": {
        Deck.AUTOMATIC: N_("Automatic deck, to suit the game"),
        Deck.FOUR_COLOUR: N_("Four-colour deck"),
        Deck.TWO_COLOUR: N_("Red and black deck"),
        Deck.COLOUR_BLIND: N_("Colour-blind deck"),
    },
    "text_board": {False: N_("Picture board"), True: N_("Text board")},
    "watchable": {True: N_("On: spectators"), False: N_("Off: spectators")},
}


class ChooseSetting(Action, name="setting"):
    setting: str
    menu: int


def _add_menu(panel: Panel, name: str, labels: Mapping[Any, str], chosen: object) -> None:
    options = [
        SelectOption(label=_(label), value=str(value), default=value == chosen)
        for value, label in labels.items()
    ]
    panel.menu(_("Choose"), options, partial(ChooseSetting, name))


@dataclass(frozen=True, slots=True)
class SettingsCommands:
    store: Store
    added: Sequence[Setting]

    def _panel(self, view: Snapshot, user_id: int) -> Panel:
        panel = Panel(_("**Your settings**"), small(_("They follow you to every server.")))
        chosen = queries.preferences(view.db, user_id)
        for name, labels in _PREFERENCES.items():
            _add_menu(panel, name, labels, getattr(chosen, name))
        for setting in self.added:
            _add_menu(panel, setting.name, setting.labels, setting.of(view.db, user_id))
        return panel

    def save(self, tx: Transaction, user_id: int, name: str, picked: str) -> None:
        tx.lock(user_id)
        if name in _PREFERENCES:
            value = next(value for value in _PREFERENCES[name] if str(value) == picked)
            chosen = replace(queries.preferences(tx.db, user_id), **{name: value})
            queries.save_preferences(tx.db, user_id, chosen)
        else:
            next(one for one in self.added if one.name == name).choose(tx.db, user_id, picked)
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
