"""The recap's buttons. Every tap passes the gate, and reads consent afresh."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from bot.chat.layout import small
from bot.chat.requests import Request
from bot.chat.routing import handles
from bot.engine.moves import Move
from bot.engine.rules import Step, play
from bot.features.daily.modes import setup_of
from bot.features.play.boards import Boards
from bot.features.recap import actions, consent, panels, queries, rules
from bot.features.recap.mistakes import FindCommonMistake
from bot.features.recap.tables import CommonMistake
from bot.features.study.gate import Gate
from bot.features.study.panels import verdict_on_guess
from bot.features.study.review import Judgement, Outlook
from bot.games.outbox import Outbox, owe
from bot.games.searches import Searches
from bot.games.store import Store
from bot.games.values import from_codes
from bot.locales import _
from bot.solver.results import Verdict

_PATIENCE = 3  # seconds for which a reader waits while a changed recap is worked out again


@dataclass(frozen=True, slots=True)
class RecapCommands:
    store: Store
    outbox: Outbox
    searches: Searches
    boards: Boards
    gate: Gate

    async def _view(self, request: Request, challenge_id: int) -> rules.RecapView:
        guild_id = await self.store.write(rules.admit, request.member, challenge_id)
        if not (await self.store.database.read(queries.finding, guild_id, challenge_id)).is_current:
            await self.store.write(owe, job := FindCommonMistake(guild_id, challenge_id))
            with suppress(TimeoutError):
                await asyncio.wait_for(self.outbox.tried(job), _PATIENCE)
        return await self.store.read(rules.recap_for, guild_id, challenge_id, request.user_id)

    @handles
    async def recap(self, request: Request, tap: actions.ShowRecap) -> None:
        view = await self._view(request, tap.challenge_id)
        panel = await asyncio.to_thread(panels.recap_panel, view)
        await request.answer(panel, in_place=tap.in_place)

    @handles
    async def best_game(self, request: Request, tap: actions.ShowBestGame) -> None:
        view = await self._view(request, tap.challenge_id)
        if tap.source_id != (view.best.id if view.best else None):
            raise rules.NoLongerShown
        if not view.best:  # it is the solver's win
            await self.gate.to_solution(request, setup_of(view.challenge), tap)
        await request.update(await asyncio.to_thread(panels.best_game_panel, view, tap.step))

    @handles
    async def mistake(
        self, request: Request, tap: actions.ShowCommonMistake | actions.GuessBetter
    ) -> None:
        view = await self._view(request, tap.challenge_id)
        found = await asyncio.to_thread(panels.mistaken_move, view)
        if not found or (found[0].game_id, found[0].number) != (tap.source_id, tap.number):
            raise rules.NoLongerShown
        mistake, made = found
        if isinstance(tap, actions.GuessBetter):
            revealed, said = await self._judge_guess(request, mistake, made.step)
        else:
            revealed, said = tap.revealed, None
        if revealed:
            show = actions.ShowCommonMistake(tap.challenge_id, tap.source_id, tap.number, True)
            await self.gate.to_solution(request, setup_of(view.challenge), show, said)
        panel = await asyncio.to_thread(panels.mistake_panel, view, *found, revealed, said)
        await request.update(panel)

    async def _judge_guess(
        self, request: Request, mistake: CommonMistake, played: Step
    ) -> tuple[bool, str | None]:
        step = play(played.before, Move.from_code(request.entered))
        after = Outlook.of(await self.searches.shortest(step.after, request.user_id))
        better = from_codes(mistake.better)
        before = Outlook(Verdict.WINNABLE, sum(move.cost for move in better), 0, better[0])
        return verdict_on_guess(
            Judgement(mistake.number, step.move, before, after),
            Judgement(mistake.number, played.move, before, after, better=better),
        )

    @handles
    async def allow_moves(self, request: Request, tap: actions.AllowMoves) -> None:
        saved = await self.store.write(consent.allow, request.turn(tap))
        note = _("Daily recaps may show your moves. You can change that in /settings.")
        await self.boards.show(request, saved, small(note))
