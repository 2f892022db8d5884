"""/stats and /mydata."""

from collections.abc import Sequence
from dataclasses import dataclass

import discord

from bot.chat.front_end import AddsToStats
from bot.chat.layout import Panel
from bot.chat.options import GameOption
from bot.chat.requests import Declined, InteractionRequest, Request
from bot.chat.routing import command, handles
from bot.chat.uploads import why_no_file
from bot.features.account import data
from bot.features.account.stats import stats_of, usual_game
from bot.features.account.stats_panel import stats_panel
from bot.games.actions import Action, Button, Style
from bot.games.model import EditsExport, Snapshot
from bot.games.store import Store
from bot.locales import N_, _


class Export(Action, name="export"): ...


class Erase(Action, name="erase"):
    confirmed: bool


@dataclass(frozen=True, slots=True)
class AccountCommands:
    store: Store
    export_editors: Sequence[EditsExport]
    stats_sections: Sequence[AddsToStats]
    privacy_url: str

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
        game: GameOption | None = None,
    ) -> None:
        request.expects_public = True
        user_id = player.id if player else request.user_id

        def records(view: Snapshot) -> Panel:
            variant = game or usual_game(view, user_id, request.guild_id)
            panel = stats_panel(user_id, stats_of(view, user_id, variant))
            for add in self.stats_sections:
                add(view, panel, user_id, request.guild_id)
            return panel

        await request.send(await self.store.read(records), private=False)

    @command("mydata", N_("Download everything stored about you, or delete it"))
    async def mydata(self, request: Request) -> None:
        panel = Panel(
            _("**Your data**"),
            _(
                "I store your Discord id, settings, games, results and ratings, and your name on"
                " servers that rank you. I store none of your messages."
            ),
            self.privacy_url and _("[Privacy policy](<{url}>)", url=self.privacy_url),
        )
        delete = Button(_("Delete…"), Erase(confirmed=False), Style.DANGER)
        await request.send(panel.buttons(Button(_("Export"), Export()), delete))

    @handles
    async def export(self, request: Request, tap: Export) -> None:
        if not request.can_attach:
            raise Declined(why_no_file(request.channel_id))
        file = await self.store.read(data.export, request.user_id, self.export_editors)
        await request.send(Panel(_("Everything that I store about you:")).file(*file))

    @handles
    async def erase(self, request: Request, tap: Erase) -> None:
        if tap.confirmed:
            await self.store.write(data.erase, request.user_id)
            await request.update(Panel(_("Your data has been deleted.")))
            return
        question = Panel(
            _("**Delete your games, results, ratings and settings, on every server?**"),
            _(
                "This resigns any duel, race or tournament that you are in, and removes any table"
                " you host."
            ),
            _(
                "This can't be undone. If you have played a daily that is still open, a note of"
                " that stays for up to three days, so that it can't be ranked twice."
            ),
            _("If a server has excluded you from its standings, that stays too."),
        )
        await request.update(question.confirm(_("Delete everything"), Erase(confirmed=True)))
