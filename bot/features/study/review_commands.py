"""/review, and finding the better move at each of its mistakes."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.chat.requests import Declined, Request
from bot.chat.routing import Dispatch, command, handles
from bot.engine.moves import Move
from bot.engine.rules import play, play_line
from bot.features.study import actions, panels
from bot.features.study.gate import Gate
from bot.features.study.review import Outlook, Reviews
from bot.features.study.steps import moment_of
from bot.games.addressing import addressed
from bot.games.searches import Searches
from bot.games.store import Store
from bot.games.views import summary_of
from bot.locales import N_, _
from bot.wording.purposes import reason_for


@dataclass(frozen=True, slots=True)
class ReviewCommands:
    store: Store
    gate: Gate
    searches: Searches
    reviews: Reviews
    mistake_buttons: Sequence[panels.AddsToMistake]
    dispatch: Dispatch

    @command("review", N_("See which of your moves were best, and what was better"))
    async def review_command(self, request: Request) -> None:
        saved = await self.store.read(addressed, request.turn())
        await self.dispatch(request, actions.ShowReview(saved.id))

    @handles
    async def review(self, request: Request, tap: actions.ShowReview) -> None:
        saved = await self.gate.to_solver(request, tap)
        if saved.game.moves_made:
            await self.gate.ask_first(request, saved, tap)
            review = await self.reviews.of(saved.game, request.user_id)
            await self.gate.mark(request, saved, tap)
            panel = panels.review_panel(summary_of(saved), review)
        else:
            panel = panels.unplayed_panel(summary_of(saved))
        await request.answer(panel, in_place=tap.in_place)

    @handles
    async def mistake(self, request: Request, tap: actions.ShowMistake) -> None:
        await self._show_mistake(request, tap, None)

    @handles
    async def guessed(self, request: Request, tap: actions.GuessBetter) -> None:
        shown = actions.ShowMistake(tap.game_id, tap.index)
        await self._show_mistake(request, shown, request.entered)

    async def _show_mistake(
        self, request: Request, tap: actions.ShowMistake, guess_code: str | None
    ) -> None:
        saved = await self.gate.to_hint(request, tap)
        review = await self.reviews.of(saved.game, request.user_id)
        if not 0 <= tap.index < len(review.mistakes):
            raise Declined(_("The game has moved on since that review. Ask for a new one."))
        mistake = review.mistakes[tap.index]
        then = (await asyncio.to_thread(moment_of, saved.game, mistake.number)).game
        said = None
        if guess_code:
            step = play(then.position, Move.from_code(guess_code))
            solution = await self.searches.shortest(step.after, request.user_id)
            guess = replace(mistake, move=step.move, after=Outlook.of(solution))
            found, said = panels.verdict_on_guess(guess, mistake)
            await self.gate.ask_first(request, saved, tap := replace(tap, revealed=found), said)
        reason = reason_for(play_line(then.position, mistake.better)) if tap.revealed else None
        await self.gate.mark(request, saved, tap)
        view = await self.gate.view(request, saved, then)
        added = [await add(saved, mistake, request.user_id) for add in self.mistake_buttons]
        await request.update(panels.mistake_panel(view, review, tap.index, added, reason, said))
