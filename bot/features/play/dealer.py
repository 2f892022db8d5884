"""Dealing the game that a member asks for."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from cachetools import TTLCache

from bot.engine.deals import deal
from bot.engine.game import Setup
from bot.engine.variants import PENGUIN, Variant
from bot.features.play.modes import Casual, Table
from bot.games.dealing import DealGuard, NoSuchDeal, begin, find_deal, to_replace
from bot.games.model import Dealt, NewGame, Snapshot
from bot.games.refusals import Refusal
from bot.games.searches import Searches
from bot.games.store import Store
from bot.games.values import Par
from bot.locales import N_
from bot.solver import search
from bot.solver.results import Difficulty, Verdict

_SECONDS_HOPELESS = 600


class NumberAndDifficulty(Refusal):
    sentence = N_("A numbered deal has its own difficulty: ask for one or the other.")


class PrivateTable(Refusal):
    sentence = N_("A table is for everyone in the channel, so it can't be private.")


@dataclass(frozen=True, slots=True)
class WantedGame:
    variant: Variant = PENGUIN
    deal: int | None = None
    cells: int | None = None
    difficulty: Difficulty | None = None
    private: bool = False
    together: bool = False


@dataclass(frozen=True, slots=True)
class Dealer:
    store: Store
    searches: Searches
    deal_guards: Sequence[DealGuard]
    _hopeless: TTLCache[object, bool] = field(
        default_factory=lambda: TTLCache(1000, _SECONDS_HOPELESS)
    )

    async def start(
        self, wanted: WantedGame, user_id: int, channel_id: int | None, give_up: int | None = None
    ) -> Dealt:
        """A casual game or a table. A game with moves makes way only if `give_up` names it."""
        variant, number, par = wanted.variant, wanted.deal, Par()
        cells = None if wanted.cells == variant.cells else wanted.cells
        position = deal(variant, number or 1, cells)
        if number and wanted.difficulty:
            raise NumberAndDifficulty
        if wanted.together and wanted.private:
            raise PrivateTable
        mode = Table() if wanted.together else Casual()

        def check_before_searching(view: Snapshot) -> None:
            for guard in self.deal_guards if wanted.deal else ():
                guard(view, wanted.deal or 0)
            to_replace(view, user_id, mode, give_up)

        await self.store.read(check_before_searching)
        if number is None:
            number = await self._find(variant, cells, wanted.difficulty, user_id)
        else:
            solution = await self.searches.run(lambda: search.solve(position), user_id)
            if solution.verdict is Verdict.UNWINNABLE:
                par = Par.found_by(solution)
        channel = channel_id if mode.shared else None
        setup = Setup(variant, number, cells)
        new = NewGame(user_id, mode, setup, par, wanted.private, channel, wanted.difficulty)
        return await self.store.write(begin, new, give_up)

    async def _find(
        self, variant: Variant, cells: int | None, level: Difficulty | None, user_id: int
    ) -> int:
        """An order that has just been searched for in vain is not searched for again."""
        if (order := (variant.id, cells, level)) in self._hopeless:
            raise NoSuchDeal
        try:
            return await self.searches.run(lambda: find_deal(variant, cells, level), user_id)
        except NoSuchDeal:
            self._hopeless[order] = True
            raise
