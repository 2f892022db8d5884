"""/replay, and the buttons that step through a game or practise from it."""

import asyncio
from dataclasses import dataclass
from functools import partial

from bot.chat.layout import Panel
from bot.chat.requests import Declined, Request
from bot.chat.routing import Dispatch, command, handles
from bot.engine.game import Game
from bot.features.play.actions import given_up
from bot.features.play.boards import Boards
from bot.features.play.wording import heading
from bot.features.study import actions
from bot.features.study.animations import Animations, step_button
from bot.features.study.gate import Gate
from bot.features.study.panels import shortest_button
from bot.features.study.practice import is_a_first_hint, mark_and_practise
from bot.features.study.review import Outlook
from bot.features.study.steps import moment_of, position_panel
from bot.games.addressing import addressed
from bot.games.model import SavedGame
from bot.games.searches import Searches
from bot.games.store import Store
from bot.games.views import summary_of
from bot.locales import N_, _
from bot.solver.results import Verdict


@dataclass(frozen=True, slots=True)
class StudyCommands:
    store: Store
    gate: Gate
    searches: Searches
    animations: Animations
    boards: Boards
    dispatch: Dispatch

    @handles
    async def position(self, request: Request, tap: actions.ShowPosition) -> None:
        saved = await self.gate.to_moves(request, tap)
        moment = await asyncio.to_thread(moment_of, saved.game, tap.number)
        view = await self.gate.view(request, saved, moment.game)
        await request.answer(position_panel(view, moment, None), in_place=tap.in_place)

    @handles
    async def analyse(self, request: Request, tap: actions.Analyse) -> None:
        saved = await self.gate.to_hint(request, tap)
        moment = await asyncio.to_thread(moment_of, saved.game, tap.number)
        outlook = Outlook.of(await self.searches.shortest(moment.game.position, request.user_id))
        await self.gate.mark(request, saved, tap)
        view = await self.gate.view(request, saved, moment.game)
        await request.answer(position_panel(view, moment, outlook), in_place=tap.in_place)

    @handles
    async def play_from_here(self, request: Request, tap: actions.PlayFromHere) -> None:
        saved = await self.gate.to_hint(request, tap)
        then = (await asyncio.to_thread(moment_of, saved.game, tap.number)).game
        dealt = await self.store.write(
            mark_and_practise,
            self.gate.admission,
            request.turn(tap),
            then,
            given_up(request.action),
        )
        if is_a_first_hint(saved, request.user_id):
            await self.gate.close_question(request, saved)
        await self.boards.show_dealt(request, dealt)

    @command(
        "replay",
        N_("Watch your game as an animation, or step through it"),
        shortest=N_("Show the shortest win instead"),
    )
    async def replay_command(self, request: Request, shortest: bool = False) -> None:
        saved = await self.store.read(addressed, request.turn())
        await self.dispatch(request, actions.ShowReplay(saved.id, shortest))

    @handles
    async def replay(self, request: Request, tap: actions.ShowReplay) -> None:
        if tap.shortest:
            await self._show_shortest(request, tap)
            return
        saved = await self.gate.to_moves(request, tap)
        if not saved.game.depth:
            raise Declined(_("There is no move to replay."))
        panel = Panel(heading(summary_of(saved)))
        await self.animations.add(panel, request, saved.title, saved.game)
        panel.buttons(step_button(actions.ShowPosition(saved.id, 1)), shortest_button(saved.id))
        await request.send(panel, private=saved.private or request.pressed is not None)

    async def _show_shortest(self, request: Request, tap: actions.ShowReplay) -> None:
        saved = await self.gate.to_hint(request, tap)
        win, proved = await self._shortest_win(saved, request.user_id)
        await self.gate.mark(request, saved, tap)
        step_to = partial(actions.ShowReplay, saved.id, True)
        await self.animations.send_win(request, saved.title, win, proved, step_to, tap.step)

    async def _shortest_win(self, saved: SavedGame, user_id: int) -> tuple[Game, bool]:
        setup = saved.game.setup
        if not setup.opening and (known := await asyncio.to_thread(saved.mode.known_win)):
            return known
        start = await asyncio.to_thread(Game.new, setup)
        solution = await self.searches.shortest(start.position, user_id)
        if solution.verdict is Verdict.UNWINNABLE:
            raise Declined(_("This deal cannot be won."))
        if solution.verdict is Verdict.UNKNOWN:
            raise Declined(_("I found no win for this deal."))
        moves = [step.move for step in solution.line]
        return await asyncio.to_thread(start.play_all, moves), solution.shortest
