"""The way in for every look at a game, which asks before one counts as a hint."""

from dataclasses import dataclass

from bot.chat.layout import Panel, small
from bot.chat.requests import Request
from bot.chat.routing import handles
from bot.engine.game import Game, Setup
from bot.features.study import practice
from bot.features.study.actions import AsksSolver, names_a_move
from bot.games import queries
from bot.games.actions import Action, Anyway, OnGame, is_agreed
from bot.games.admission import Admission
from bot.games.hint_marks import note_hint, unmarked_games
from bot.games.model import SavedGame
from bot.games.refusals import Refusal
from bot.games.store import Store
from bot.games.views import GameView, admitted_view
from bot.locales import _


class WouldBeAHint(Refusal):
    saved: SavedGame
    asked: Action
    said: str | None = None  # of a guess, which is answered whatever they decide

    def __str__(self) -> str:
        title = self.saved.title
        if not (isinstance(self.asked, OnGame) and self.asked.game_id == self.saved.id):
            return _("You are playing this deal in another game, so this marks that one as hinted.")
        if self.saved.mode.shared:
            return _("**{title}** is still open: this marks it as hinted for all.", title=title)
        return _("You haven't finished **{title}**, so this marks it as hinted.", title=title)


@dataclass(frozen=True, slots=True)
class Gate:
    store: Store
    admission: Admission

    async def to_moves(self, request: Request, tap: OnGame) -> SavedGame:
        return await self.store.write(practice.admit_to_moves, self.admission, request.turn(tap))

    async def to_solver(self, request: Request, tap: OnGame) -> SavedGame:
        """Nothing is marked yet: `mark` follows once there is an answer to give."""
        return await self.store.write(practice.admit_to_solver, self.admission, request.turn(tap))

    async def _to_be_marked(
        self, request: Request, saved: SavedGame, tap: AsksSolver
    ) -> SavedGame | None:
        names_moves = names_a_move(tap)
        return await self.store.read(practice.to_be_marked, saved, request.user_id, names_moves)

    async def ask_first(
        self, request: Request, saved: SavedGame, tap: AsksSolver, said: str | None = None
    ) -> None:
        unmarked = await self._to_be_marked(request, saved, tap)
        if unmarked and not is_agreed(request.action):
            raise WouldBeAHint(unmarked, tap, said)

    async def to_hint(self, request: Request, tap: AsksSolver) -> SavedGame:
        saved = await self.to_solver(request, tap)
        await self.ask_first(request, saved, tap)
        return saved

    async def mark(self, request: Request, saved: SavedGame, tap: AsksSolver) -> None:
        marked, turn = await self._to_be_marked(request, saved, tap), request.turn(tap)
        names_moves = names_a_move(tap)
        await self.store.write(practice.admit_and_mark_hinted, self.admission, turn, names_moves)
        if marked:
            await self.close_question(request, marked)

    async def to_solution(
        self, request: Request, setup: Setup, tap: Action, said: str | None = None
    ) -> None:
        """For a move of the solver's that belongs to no game of the reader's."""
        unmarked = await self.store.read(unmarked_games, request.user_id, setup)
        if unmarked and not is_agreed(request.action):
            raise WouldBeAHint(unmarked[0], tap, said)
        await self.store.write(note_hint, request.user_id, setup)
        if unmarked:
            await self.close_question(request, unmarked[0])

    async def close_question(self, request: Request, saved: SavedGame) -> None:
        await request.update(Panel(small(_("{title} is marked as hinted.", title=saved.title))))

    async def view(self, request: Request, saved: SavedGame, then: Game) -> GameView:
        reader = await self.store.database.read(queries.preferences, request.user_id)
        return admitted_view(saved, then, reader)

    @handles
    async def warn(self, request: Request, refusal: WouldBeAHint) -> None:
        offer = refusal.said and _("Do you want to see my move too?")
        panel = Panel(refusal.said, offer, str(refusal), refusal.saved.mode.hint_warning())
        await request.send(panel.confirm(_("Go ahead"), Anyway(refusal.asked)))
