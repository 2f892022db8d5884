"""The way from Discord to the page, and signing out."""

from dataclasses import dataclass

from bot.chat.layout import Panel, small
from bot.chat.requests import InteractionRequest
from bot.chat.routing import handles
from bot.games.actions import Action, Button, OnGame, Style
from bot.games.additions import Addition
from bot.games.admission import Admission
from bot.games.model import SavedGame, Snapshot, Transaction
from bot.games.store import Store
from bot.games.views import Summary
from bot.locales import _, ngettext
from bot.web import sign_ins


class FullScreen(OnGame, name="full-screen"): ...


class SignOut(Action, name="sign-out"): ...


def full_screen_button(game: Summary | SavedGame) -> Button:
    return Button(_("Full screen"), FullScreen(game.id))


def offer_full_screen(view: Snapshot, saved: SavedGame) -> Addition | None:
    return Addition(buttons=[full_screen_button(saved)]) if saved.playing else None


def offer_sign_out(view: Snapshot, panel: Panel, user_id: int) -> None:
    if browsers := sign_ins.browsers_of(view, user_id):
        signed_in = ngettext(
            "Full screen is signed in on {n} browser.",
            "Full screen is signed in on {n} browsers.",
            browsers,
        )
        panel.text(signed_in).buttons(Button(_("Sign out"), SignOut(), Style.DANGER))


@dataclass(frozen=True, slots=True)
class WebCommands:
    store: Store
    admission: Admission
    origin: str

    @handles
    async def full_screen(self, request: InteractionRequest, tap: FullScreen) -> None:
        def new_link(tx: Transaction) -> str:
            self.admission.to_progress(tx, request.turn(tap))
            visit = sign_ins.Visit(request.member, request.channel_id)
            return sign_ins.new_link(tx, visit, tap.game_id)

        # A fragment is sent to no server, so no proxy can log it.
        link = f"{self.origin}/?game={tap.game_id}#{await self.store.write(new_link)}"
        terms = _("This link signs one browser in as you, within ten minutes. Don't pass it on.")
        await request.send(Panel(small(terms)).link(_("Open the board"), link))

    @handles
    async def sign_out(self, request: InteractionRequest, tap: SignOut) -> None:
        await self.store.write(sign_ins.sign_out, request.user_id)
        await request.update(Panel(_("You are signed out of Full screen on every browser.")))
