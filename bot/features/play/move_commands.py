"""Playing: moves, undo, hints and resigning, by command and by button."""

from dataclasses import dataclass
from functools import partial

from discord import app_commands

from bot.chat.layout import Panel
from bot.chat.requests import InteractionRequest, Request
from bot.chat.routing import command, handles
from bot.engine.game import MAX_MOVES, Game
from bot.features.play import actions
from bot.features.play.boards import Boards
from bot.features.play.hints import HintHasACost, Hints
from bot.features.play.wording import taken_back
from bot.games.actions import Anyway
from bot.games.addressing import Turn
from bot.games.turns import Turns, UndoHasACost
from bot.locales import N_, _, ngettext


def _redo(times: int, game: Game) -> Game:
    game = game.redo()
    while (times := times - 1) and game.can_redo:
        game = game.redo()
    return game


@dataclass(frozen=True, slots=True)
class MoveCommands:
    turns: Turns
    hints: Hints
    boards: Boards

    @handles
    async def tapped(
        self,
        request: InteractionRequest,
        tap: actions.PlayMoves | actions.PickMove,
    ) -> None:
        code = request.entered if isinstance(tap, actions.PickMove) else tap.codes
        played = await self.turns.change(request.turn(tap), lambda game: game.play_code(code))
        await self.boards.show(request, played)

    @command("undo", N_("Take back your last move, or several"), count=N_("How many (default 1)"))
    async def undo_command(
        self, request: Request, count: app_commands.Range[int, 1, MAX_MOVES] = 1
    ) -> None:
        await self.undo(request, None, count)

    @handles
    async def undo(self, request: Request, tap: actions.Undo | None, count: int = 1) -> None:
        count = tap.count if tap else count
        played = await self.turns.change(request.turn(tap), lambda game: game.undo(count))
        await self.boards.show(request, played, taken_back(played.before.game, played.saved.game))

    @handles
    async def warn_of_undo(self, request: Request, refusal: UndoHasACost) -> None:
        undo = actions.Undo(refusal.saved.id, refusal.saved.revision, refusal.count)
        await request.send(Panel(str(refusal)).confirm(_("Undo anyway"), Anyway(undo)))

    @command("redo", N_("Play the last undone move again"))
    async def redo_command(self, request: Request) -> None:
        await self.redo(request, None)

    @handles
    async def redo(self, request: Request, tap: actions.Redo | None, times: int = 1) -> None:
        played = await self.turns.change(request.turn(tap), partial(_redo, times))
        await self.boards.show(request, played)

    @command("restart", N_("Go back to the start of this deal"))
    async def restart_command(self, request: Request) -> None:
        await self.restart(request, None)

    @handles
    async def restart(self, request: Request, tap: actions.Restart | None) -> None:
        played = await self.turns.change(request.turn(tap), Game.restart)
        counted = _("Back at the start. The moves made still count.")
        note = counted if played.saved.game.score else _("At the start of the deal.")
        await self.boards.show(request, played, note)

    @command("hint", N_("Can it still be won, and with which card? Ask again for the move"))
    async def hint_command(self, request: Request) -> None:
        await self.hint(request, None)

    @handles
    async def hint(self, request: Request, tap: actions.AskHint | None) -> None:
        await self.boards.show(request, await self.hints.next_step(request.turn(tap)))

    @handles
    async def warn_of_cost(self, request: Request, refusal: HintHasACost) -> None:
        hint = actions.AskHint(refusal.saved.id, refusal.saved.revision)
        await request.send(Panel(str(refusal)).confirm(_("Take the hint"), Anyway(hint)))

    @handles
    async def back_to_winnable(self, request: Request, tap: actions.BackToWinnable) -> None:
        played, count = await self.hints.back_to_winnable(request.turn(tap))
        note = ngettext(
            "Took back {n} move: this position can be won.",
            "Took back {n} moves: this position can be won.",
            count,
        )
        await self.boards.show(request, played, note)

    @command("resign", N_("Give up this game, or close your table"))
    async def resign_command(self, request: Request) -> None:
        await self._resign(request, request.turn(), confirmed=False)

    @handles
    async def resign(self, request: Request, tap: actions.Resign) -> None:
        await self._resign(request, request.turn(tap), tap.confirmed)

    async def _resign(self, request: Request, turn: Turn, confirmed: bool) -> None:
        if confirmed:
            saved = await self.turns.resign(turn, moderator=request.is_moderator)
            await self.boards.show(request, saved)
            return
        async with self.turns.about_to_resign(turn, request.is_moderator) as saved:
            label = _("Resign") if saved.mode.allows_undo else _("Give up")  # as on its board
            label = _("Close table") if saved.mode.shared else label
        for_good = actions.Resign(saved.id, saved.revision, confirmed=True)
        await request.send(Panel(saved.mode.resign_warning(saved.title)).confirm(label, for_good))
