"""/settings, /stats and /mydata."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import discord
from discord import ButtonStyle, SelectOption

from bot.chat.actions import Action
from bot.chat.client import LeftServer
from bot.chat.layout import Button, Panel, small
from bot.chat.options import GameOption
from bot.chat.requests import Declined, InteractionRequest, Request
from bot.chat.routing import command, handles
from bot.engine.variants import PENGUIN
from bot.features.account import data
from bot.features.account.stats import stats_of
from bot.features.account.stats_panel import stats_panel
from bot.games import queries
from bot.games.store import Store
from bot.games.values import Preferences
from bot.locales import N_, _
from render.scene import Deck

_SETTINGS: dict[str, dict[Any, str]] = {
    "deck": {
        Deck.FOUR_COLOUR: N_("Deck: four colours"),
        Deck.CLASSIC: N_("Deck: classic red and black"),
        Deck.COLOUR_BLIND: N_("Deck: colour-blind"),
    },
    "text_board": {False: N_("Board: picture"), True: N_("Board: text only")},
    "watchable": {True: N_("Watching: allowed"), False: N_("Watching: off")},
}


class ChooseSetting(Action, name="setting"):
    setting: str
    menu: int


class Export(Action, name="export"): ...


class Erase(Action, name="erase"):
    confirmed: bool


def _settings_panel(chosen: Preferences) -> Panel:
    panel = Panel(_("**Your settings**"), small(_("They follow you to every server.")))
    for name, labels in _SETTINGS.items():
        options = [
            SelectOption(label=_(label), value=str(value), default=getattr(chosen, name) == value)
            for value, label in labels.items()
        ]
        panel.menu(_("Choose"), options, partial(ChooseSetting, name))
    return panel


@dataclass(frozen=True, slots=True)
class AccountCommands:
    store: Store
    export_editors: Sequence[data.EditsExport]

    @command("settings", N_("Choose your deck, a text-only board, and whether others may watch"))
    async def settings(self, request: Request) -> None:
        chosen = await self.store.database.read(queries.preferences, request.user_id)
        await request.send(_settings_panel(chosen))

    @handles
    async def choose(self, request: InteractionRequest, menu: ChooseSetting) -> None:
        value = next(value for value in _SETTINGS[menu.setting] if str(value) == request.entered)
        chosen = await self.store.write(
            data.change_preferences,
            request.user_id,
            lambda old: replace(old, **{menu.setting: value}),
        )
        await request.update(_settings_panel(chosen))

    @command(
        "stats",
        N_("Games, wins, streaks and scores against par"),
        player=N_("Someone else"),
        game=N_("Penguin, or one of its cousins"),
    )
    async def stats(
        self,
        request: InteractionRequest,
        player: discord.User | None = None,
        game: GameOption = PENGUIN,
    ) -> None:
        request.expects_public = True
        user_id = player.id if player else request.user_id
        stats = await self.store.read(stats_of, user_id, game, self.store.modes.values())
        await request.send(stats_panel(user_id, stats), private=False)

    @command("mydata", N_("Download everything stored about you, or delete it"))
    async def mydata(self, request: Request) -> None:
        panel = Panel(
            _("**Your data**"),
            _(
                "I store your Discord id, settings, games and daily results, and none of your"
                " messages."
            ),
        )
        delete = Button(_("Delete…"), Erase(confirmed=False), ButtonStyle.danger)
        await request.send(panel.buttons(Button(_("Export"), Export()), delete))

    @handles
    async def export(self, request: Request, tap: Export) -> None:
        if not request.can_attach:
            raise Declined(
                _("I need the **Attach Files** permission for that. Ask me in a DM instead.")
            )
        file = await self.store.read(data.export, request.user_id, self.export_editors)
        await request.send(Panel(_("Everything that I store about you:")).file(*file))

    @handles
    async def erase(self, request: Request, tap: Erase) -> None:
        if tap.confirmed:
            await self.store.write(data.erase, request.user_id)
            await request.update(Panel(_("Your data has been deleted.")))
            return
        question = Panel(
            _("**Delete your games, results, streaks and settings, on every server?**"),
            _(
                "This can't be undone. If you have played a daily that is still open, a note of"
                " that stays for up to three days, so that it can't be ranked twice."
            ),
        )
        await request.update(question.confirm(_("Delete everything"), Erase(confirmed=True)))

    async def on_left_server(self, event: LeftServer) -> None:
        await self.store.database.write(data.forget_server, event.guild_id)
