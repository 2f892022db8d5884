"""The coach, who tells those who ask for it when a casual game can no longer be won."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from bot.features.play.modes import Casual
from bot.games.background import Background, Coalescer
from bot.games.events import TurnTaken
from bot.games.model import SavedGame, Transaction
from bot.games.refusals import GameDeleted, Stale
from bot.games.searches import Busy, Searches
from bot.games.store import Store
from bot.games.values import HintPlan, HintStep, ParState
from bot.solver import search
from bot.solver.results import Verdict


@dataclass(frozen=True, slots=True)
class CoachedTurn:
    saved: SavedGame


def note_coached_turn(tx: Transaction, event: TurnTaken) -> None:
    """The mark is earned with the move, since the coach's silence says that it was safe."""
    saved = event.saved
    if not isinstance(saved.mode, Casual) or not saved.playing:
        return
    # A plan means that a hint has said already how this position stands.
    settled = saved.plan.step or saved.plan.line or saved.par.state is ParState.UNWINNABLE
    if not settled and saved.preferences.coach:
        marked = saved if saved.hinted else tx.save(saved, saved._replace(hinted=True))
        tx.publish(CoachedTurn(marked))


class Coach:
    """Background work: the move is answered first, and a warning is added to its board."""

    def __init__(self, store: Store, searches: Searches, background: Background) -> None:
        self._store, self._searches = store, searches
        self._checks = Coalescer(background)

    def on_turn(self, event: CoachedTurn) -> None:
        self._checks.submit(event.saved.id, partial(self._check, event.saved))

    async def _check(self, saved: SavedGame) -> None:
        with suppress(Busy, Stale, GameDeleted):  # the next move asks again
            solution = await self._searches.run(partial(search.solve, saved.game.position), None)
            if solution.verdict is Verdict.UNWINNABLE:
                warned = saved._replace(plan=HintPlan(HintStep.VERDICT))
                await self._store.write(lambda tx: tx.save(saved, warned))
