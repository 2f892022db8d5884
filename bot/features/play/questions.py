"""Asking before acting on a guess, or ending a game, and going on once there is an answer."""

import secrets

from cachetools import TTLCache

from bot.chat.controls import games_named
from bot.chat.layout import Panel, small
from bot.chat.requests import InteractionRequest, Request
from bot.chat.routing import Dispatch, asks, handles
from bot.features.play.actions import ChooseGame, Reopen, Replace
from bot.features.play.board_panel import new_game_button, return_button
from bot.features.play.boards import Boards
from bot.features.play.wording import status_line
from bot.games.actions import Action, Anyway, Button, Style
from bot.games.addressing import TableOrPrivate, WhichGame, reopen
from bot.games.refusals import GameDeleted, GameInProgress, GameOver, Stale
from bot.games.store import Store
from bot.games.views import summary_of
from bot.locales import _

_QUESTIONS_KEPT, _SECONDS_KEPT = 2000, 900


class Questions:
    def __init__(self, store: Store, boards: Boards, dispatch: Dispatch) -> None:
        self._store, self._boards, self._dispatch = store, boards, dispatch
        # In memory, since typed text is never stored and would not fit a button's id.
        self._waiting = TTLCache[tuple[int, str], Action](_QUESTIONS_KEPT, _SECONDS_KEPT)

    @asks
    async def ask_which(
        self, request: Request, refusal: WhichGame | TableOrPrivate, asked: Action
    ) -> None:
        ticket = secrets.token_hex(4)
        self._waiting[request.user_id, ticket] = asked
        buttons = (
            Button(saved.title, ChooseGame(saved.id, saved.revision, ticket), Style.PRIMARY)
            for saved in refusal.games
        )
        await request.send(Panel(str(refusal)).buttons(*buttons, in_a_row=1))

    @handles
    async def chosen(self, request: InteractionRequest, tap: ChooseGame) -> None:
        if not (asked := self._waiting.pop((request.user_id, tap.ticket), None)):
            await request.send(Panel(_("That question is no longer open. Please ask me again.")))
            return
        saved = await self._store.write(reopen, request.turn(tap))
        await request.update(Panel(small(_("That was for {title}.", title=saved.title))))
        await self._dispatch(request, asked)

    @asks
    async def ask_before_replacing(
        self, request: Request, refusal: GameInProgress, asked: Action
    ) -> None:
        old = summary_of(refusal.saved)
        if old.shared:
            taken = _("This channel already has a table. Its host or a moderator can close it.")
            join = Button(_("Join it"), Reopen(old.id), Style.PRIMARY)
            await request.send(Panel(taken).buttons(join))
            return
        status = status_line(old)
        panel = Panel(
            _("You are in the middle of {title} ({status}).", title=old.title, status=status)
        )
        resume = Button(_("Resume it"), Reopen(old.id), Style.PRIMARY)
        panel.buttons(resume, Button(_("Resign and deal"), Replace(old.id, asked), Style.DANGER))
        await request.answer(panel, in_place=isinstance(asked, Anyway))  # of the last question

    @handles
    async def replace_game(self, request: Request, tap: Replace) -> None:
        await self._dispatch(request, tap.then)

    @handles
    async def catch_up(self, request: Request, refusal: Stale) -> None:
        """A board that others play on too is brought up to date without the explanation."""
        if not (refusal.saved.playing or refusal.saved.game.log):  # it may have no board left
            await self.offer_other_games(request, GameOver(refusal.saved))
            return
        shared = refusal.saved.mode.shared
        if request.action:
            await self._boards.show(request, refusal.saved, None if shared else str(refusal))
        if shared or not request.action:
            await request.send(Panel(str(refusal)))

    @handles
    async def close_deleted_board(self, request: Request, refusal: GameDeleted) -> None:
        """One that could not be removed with its player's data still names them."""
        message, game_id = request.pressed, request.turn().game_id
        is_its_board = message and not message.flags.ephemeral and games_named(message) == {game_id}
        await request.answer(Panel(str(refusal)), in_place=bool(is_its_board))

    @handles
    async def offer_other_games(self, request: Request, refusal: GameOver) -> None:
        others = await self._store.in_progress(request.user_id)
        shown = (one for one in others if not (one.private and request.turn().in_public))
        buttons = (return_button(summary_of(one)) for one in shown)
        ended = refusal.saved
        next_deal = await self._boards.onward_from(ended) if ended.mode.awaits_result else None
        onward = next_deal or new_game_button(summary_of(ended))
        await request.send(Panel(str(refusal)).buttons(*buttons, onward))
