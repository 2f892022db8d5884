"""One open page: what it asks for, and what it is shown."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import orjson
from aiohttp import WSCloseCode, WSMsgType, web

from bot.chat.dispatcher import Dispatcher
from bot.chat.layout import Menu
from bot.chat.names import Names
from bot.chat.requests import Declined
from bot.chat.routing import Router
from bot.engine import rules
from bot.engine.position import Position
from bot.features.study.actions import ShowPosition, ShowReplay, ShowReview
from bot.games.actions import Button
from bot.games.delivery import note_delivery
from bot.games.languages import member_language
from bot.games.model import Snapshot
from bot.games.refusals import Refusal
from bot.games.services import Services
from bot.locales import _, speaking
from bot.storage.errors import StorageError
from bot.web.games_list import games_panel
from bot.web.messages import Ahead, Ask, Incoming, MoveCard, Press, UndoOrRedo, Why
from bot.web.offers import Offers
from bot.web.plays import Plays, move_of
from bot.web.presenter import Presenter, greeting
from bot.web.reading import Reader, Seen, Stamp
from bot.web.requests import PageRequest
from bot.web.sign_ins import SignIn
from bot.web.text import Json
from bot.web.views import view_of

_PRESSES_AT_ONCE = 4
_SECONDS_TO_TAKE = 10  # for a page to take what it is sent


@dataclass(frozen=True, slots=True)
class Shared:
    """What all tabs use."""

    services: Services
    dispatcher: Dispatcher
    router: Router
    reader: Reader
    names: Names
    on_new_game: Callable[["Tab"], None]


class Tab:
    def __init__(
        self, shared: Shared, socket: web.WebSocketResponse, sign_in: SignIn, game_id: int | None
    ) -> None:
        self._shared, self._socket, self._store = shared, socket, shared.services.store
        self.sign_in, self.game_id = sign_in, game_id
        self.watching = False
        self.stamp: Stamp | None = None  # of what the page shows; None while that is no game
        self._plays = Plays(shared.services.turns)
        self._language: str | None = None
        self._ahead = 0
        self._asked_in: Position | None = None  # where the last sheet asks for a move
        self._told_gone = False
        self._presses = 0
        self._playing = False
        self._changes = 0  # since it was last shown its game
        # Held from a play until its view has gone, so that no view shows it without saying so.
        self._showing = asyncio.Lock()

    async def close(self, code: int) -> None:
        await self._socket.close(code=code, drain=False)

    async def _send(self, kind: str, **fields: object) -> None:
        with suppress(ConnectionError):  # it has gone, and is shown the truth if it comes back
            try:
                async with asyncio.timeout(_SECONDS_TO_TAKE):
                    frame = orjson.dumps({"type": kind, **fields})
                    await self._socket.send_frame(frame, WSMsgType.TEXT)
            except TimeoutError:
                await self.close(WSCloseCode.TRY_AGAIN_LATER)

    @property
    def _offers(self) -> Offers:
        return Offers(self.sign_in.signing_key.encode(), self._shared.router.needs_discord)

    @property
    def _presenter(self) -> Presenter:
        guild_id = self.sign_in.visit_for(self.game_id).member.guild_id
        return Presenter(self._offers, self._shared.names, self._store.clock, guild_id)

    def _turn_to(self, game_id: int) -> None:
        if game_id != self.game_id:
            self.game_id, self.stamp = game_id, None
            self._shared.on_new_game(self)

    def on_change(self) -> None:
        self._changes += 1
        if self._changes == 1 and not self._playing:  # a play is always followed by a view
            self._shared.services.background.spawn(self._catch_up())

    async def _catch_up(self) -> None:
        async with self._showing:
            if self._changes:  # else it has been shown since
                await self._show()

    async def show(self) -> None:
        async with self._showing:
            await self._show()

    def _read(self, view: Snapshot) -> tuple[str, Seen | Refusal]:
        with speaking(language := member_language(view.db, self.sign_in.user_id)):
            try:
                return language, self._shared.reader.see(view, self.sign_in, self.game_id)
            except Refusal as refusal:
                return language, refusal

    async def _show(
        self,
        note: str | None = None,
        answers: int | None = None,
        played: tuple[str, Seen] | None = None,
    ) -> None:
        """A play's own result needs no reading, if that is the only change."""
        changes, self._changes = self._changes, 0
        try:
            language, seen = (
                played if played and changes <= 1 else await self._store.read(self._read)
            )
        except StorageError as error:  # the page takes no move until it has the truth again
            self._shared.services.background.report(error)
            await self.close(WSCloseCode.TRY_AGAIN_LATER)
            return
        with speaking(language):
            if language != self._language:
                self._language, self._told_gone = language, False
                await self._send("hello", **greeting())
            if isinstance(seen, Refusal):
                if not self._told_gone:  # a repeat would tell when the player moves
                    self.stamp, self._told_gone = None, True
                    await self._send("gone", text=await self._presenter.text([str(seen)]))
                return
            is_first, saved = self.stamp is None, seen.saved
            self._told_gone = False
            self._turn_to(saved.id)
            self.stamp, self.watching = seen.stamp, bool(seen.spectator)
            view = await self._presenter.view(view_of(seen, note, self._ahead))
            await self._send("view", view=view, answers=answers)
        if is_first and not (self.watching or saved.channel_id):
            await self._store.write(note_delivery, saved)

    async def receive(self, message: Incoming) -> None:
        """Plays are served in order. A press may wait for the solver, so it holds nothing up."""
        match message:
            case MoveCard() | UndoOrRedo():
                await self._play(message)
            case Ask(do="ping"):
                await self._done(message.id, True)
            case Ahead():
                self._ahead = message.moves
                await self.show()
                await self._done(message.id, True)
            case _ if self._presses < _PRESSES_AT_ONCE:
                self._presses += 1
                self._shared.services.background.spawn(self._press(message))
            case _:
                await self._done(message.id, False)

    async def _done(self, message_id: int, ok: bool, reason: list[Json] | None = None) -> None:
        await self._send("done", id=message_id, ok=ok, reason=reason)

    async def _play(self, play: MoveCard | UndoOrRedo) -> None:
        async with self._showing:
            revision = self._plays.revision_for(play)
            # Only the game that it was let in to see: a table takes anyone's move.
            if revision is None or play.game != self.game_id or self.stamp is None:
                await self._done(play.id, False)
                return
            request = PageRequest(self.sign_in.visit_for(play.game))
            self._playing = True
            await self._shared.dispatcher.serve(request, partial(self._plays.take, play, revision))
            self._playing = False
            if request.game:
                await self._show(request.note, play.id, request.seen)
            if not (request.game and self.stamp):  # else the view has answered it
                await self._finish(play.id, request, ok=bool(request.game))
            if not request.game:  # the page may be behind, or the play saved after all
                await self._show()

    async def _press(self, press: Press | Ask | Why) -> None:
        try:
            request = PageRequest(self.sign_in.visit_for(self.game_id))
            await self._shared.dispatcher.serve(request, partial(self._handle, press))
            async with self._showing:
                if request.game:
                    self._turn_to(request.game.id)
                    await self._show(request.note)
                await self._finish(press.id, request, ok=not _remark(request))
        finally:
            self._presses -= 1

    async def _handle(self, press: Press | Ask | Why, request: PageRequest) -> None:
        if isinstance(press, Ask):
            await request.send(await self._store.read(games_panel, self.sign_in, self.game_id))
            return
        if isinstance(press, Why):
            if self._asked_in:
                rules.play(self._asked_in, move_of(press, self._asked_in))
            raise Declined(_("That is not a legal move in this position."))
        try:
            action, request.entered = self._offers.taken(press.action, press.value)
        except ValueError:
            raise Declined(_("I don't know that button. /board shows your game.")) from None
        if isinstance(action, ShowReplay) and not action.shortest:
            action = ShowPosition(action.game_id, 1)
        request.action = self._plays.brought_forward(action)
        await self._shared.router.dispatch(request, request.action)
        if isinstance(action, ShowReview) and request.panel:  # the page keeps its chart in sight
            request.panel.buttons(Button(_("Replay"), ShowPosition(action.game_id, 1, True)))

    async def _finish(self, message_id: int, request: PageRequest, ok: bool) -> None:
        reason = None
        with speaking(self._language):
            if remark := _remark(request):
                reason = await self._presenter.text([remark])
            elif request.panel:
                menus = (part for part in request.panel.parts if isinstance(part, Menu))
                self._asked_in = next((menu.moves_in for menu in menus), None)
                sheet = await self._presenter.sheet(request.panel)
                await self._send("sheet", sheet=sheet, replaces=request.in_place)
        await self._done(message_id, ok, reason)


def _remark(request: PageRequest) -> str | None:
    """An answer of one line, such as a refusal, needs no sheet."""
    match request.panel and not request.in_place and request.panel.parts:
        case [str(line)] if "\n" not in line:
            return line
    return None
