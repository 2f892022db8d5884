"""/review and /replay, and the buttons that step through a game."""

import asyncio
from dataclasses import dataclass

from bot.chat.actions import OnGame
from bot.chat.layout import Panel
from bot.chat.requests import Declined, Request
from bot.chat.routing import command, handles
from bot.engine.game import Game
from bot.features.play.boards import Boards
from bot.features.play.wording import heading
from bot.features.study import actions, panels
from bot.features.study.animations import Animations
from bot.features.study.practice import admit_and_mark_hinted, practise
from bot.features.study.review import Outlook, Reviews, before_move
from bot.games import queries
from bot.games.addressing import looked_back_on
from bot.games.admission import Admission
from bot.games.model import SavedGame
from bot.games.refusals import NoHelp
from bot.games.searches import Searches
from bot.games.store import Store
from bot.games.views import GameView, admitted_view, summary_of
from bot.locales import N_, _
from bot.solver.results import Verdict


async def _position(saved: SavedGame, number: int) -> tuple[int, Game]:
    """The game before a numbered move; for any other number, as it stands."""
    if 1 <= number <= saved.game.moves_made:
        return number, await asyncio.to_thread(before_move, saved.game, number)
    return saved.game.moves_made + 1, saved.game


@dataclass(frozen=True, slots=True)
class StudyCommands:
    store: Store
    admission: Admission
    searches: Searches
    reviews: Reviews
    animations: Animations
    boards: Boards

    async def _admit(self, request: Request, tap: OnGame, to_solver: bool) -> SavedGame:
        if to_solver:
            return await self.store.write(admit_and_mark_hinted, self.admission, request.turn(tap))
        return await self.store.write(self.admission.to_moves, request.turn(tap))

    async def _view(self, request: Request, saved: SavedGame, then: Game) -> GameView:
        reader = await self.store.database.read(queries.preferences, request.user_id)
        return admitted_view(saved, then, reader)

    @command("review", N_("See which of your moves were best, and what was better"))
    async def review_command(self, request: Request) -> None:
        action = actions.ShowReview((await self.store.read(looked_back_on, request.turn())).id)
        request.retry_id = action.id
        await self.review(request, action)

    @handles
    async def review(self, request: Request, tap: actions.ShowReview) -> None:
        saved = await self.store.write(admit_and_mark_hinted, self.admission, request.turn(tap))
        review = await self.reviews.of(saved.game, request.user_id)
        await request.answer(panels.review_panel(summary_of(saved), review), in_place=tap.in_place)

    @handles
    async def mistake(self, request: Request, tap: actions.ShowMistake) -> None:
        saved = await self.store.write(admit_and_mark_hinted, self.admission, request.turn(tap))
        mistakes = (await self.reviews.of(saved.game, request.user_id)).mistakes
        if not 0 <= tap.index < len(mistakes):
            raise Declined(_("The game has moved on since that review. Ask for a new one."))
        then = (await _position(saved, mistakes[tap.index].number))[1]
        view = await self._view(request, saved, then)
        await request.update(panels.mistake_panel(view, mistakes, tap.index))

    @handles
    async def position(self, request: Request, tap: actions.ShowPosition | actions.Analyse) -> None:
        analysed, outlook = isinstance(tap, actions.Analyse), None
        saved = await self._admit(request, tap, analysed)
        number, then = await _position(saved, tap.number)
        if analysed:
            outlook = Outlook.of(await self.searches.shortest(then.position, request.user_id))
        view = await self._view(request, saved, then)
        panel = panels.position_panel(view, number, saved.game.moves_made, outlook)
        await request.answer(panel, in_place=tap.in_place)

    @handles
    async def play_from_here(self, request: Request, tap: actions.PlayFromHere) -> None:
        saved = await self.store.write(admit_and_mark_hinted, self.admission, request.turn(tap))
        then = (await _position(saved, tap.number))[1]
        dealt = await self.store.write(practise, request.user_id, saved, then, request.give_up)
        await self.boards.show_dealt(request, dealt)

    @command(
        "replay",
        N_("Watch your game as an animation"),
        shortest=N_("Show the shortest win instead"),
    )
    async def replay_command(self, request: Request, shortest: bool = False) -> None:
        action = actions.ShowReplay(
            (await self.store.read(looked_back_on, request.turn())).id, shortest
        )
        request.retry_id = action.id
        await self.replay(request, action)

    @handles
    async def replay(self, request: Request, tap: actions.ShowReplay) -> None:
        saved = await self._admit(request, tap, tap.shortest)
        if not saved.mode.allows_help:
            raise NoHelp(saved)
        if tap.shortest:
            win, proved = await self._shortest_win(saved, request.user_id)
            await self.animations.send_win(request, saved.title, win, proved)
            return
        if not saved.game.depth:
            raise Declined(_("There is no move to replay."))
        panel = Panel(heading(summary_of(saved)))
        await self.animations.add(panel, request, saved.title, saved.game)
        panel.buttons(panels.shortest_button(saved.id))
        await request.send(panel, private=saved.private or request.pressed is not None)

    async def _shortest_win(self, saved: SavedGame, user_id: int) -> tuple[Game, bool]:
        if not saved.game.setup.opening and (known := saved.mode.known_win()):
            return known
        start = Game.new(saved.game.setup)
        solution = await self.searches.shortest(start.position, user_id)
        if solution.verdict is Verdict.UNWINNABLE:
            raise Declined(_("This deal cannot be won."))
        if solution.verdict is Verdict.UNKNOWN:
            raise Declined(_("I found no win for this deal."))
        return start.play_all(step.move for step in solution.line), solution.shortest
