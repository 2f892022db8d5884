"""Starting games: finding a deal that can be won, making way for it, and finding its par."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import repeat

import sqlalchemy as sa

from bot.engine.deals import LAST_DEAL, deal
from bot.engine.variants import Variant
from bot.games.events import GameChanged, Work
from bot.games.hint_marks import help_had
from bot.games.model import Dealt, Mode, NewGame, SavedGame, Snapshot, Transaction
from bot.games.refusals import GameInProgress, Refusal
from bot.games.searches import Busy, Searches
from bot.games.store import Store
from bot.games.tables import games
from bot.games.turns import resigned
from bot.games.values import Par, ParState, Status
from bot.locales import N_
from bot.solver import search
from bot.solver.deal_picking import first_matching
from bot.solver.difficulty import rate
from bot.solver.results import Difficulty, Solution

CASUAL_DEALS = range(1, 1_000_001)  # numbers short enough to pass on
RANKED_DEALS = range(CASUAL_DEALS.stop, LAST_DEAL + 1)  # never one that /play hands out
_TRIES_FOR_PROVED_PAR = 50  # the hardest FreeCell deals are proved one time in three
UNPLAYED_KEPT = 3  # so that their boards can be taken down, and a late tap is told what happened

DealGuard = Callable[[Snapshot, int], None]  # refuses the numbers that its feature has sealed


class NoSuchDeal(Refusal):
    sentence = N_("I found no winnable deal like that. Try more cells, or another difficulty.")


def find_deal(
    variant: Variant, cells: int | None, difficulty: Difficulty | None, among: range = CASUAL_DEALS
) -> int:
    numbers = map(secrets.choice, repeat(among))
    if number := first_matching(variant, cells, difficulty, numbers):
        return number
    raise NoSuchDeal


def find_ranked_deal(variant: Variant, difficulty: Difficulty | None) -> tuple[int, Solution]:
    """A deal that nobody can predict, with a win that is proved to be par."""
    for _ in range(_TRIES_FOR_PROVED_PAR):
        number = find_deal(variant, None, difficulty, RANKED_DEALS)
        if (solution := search.shortest(deal(variant, number))).shortest:
            return number, solution
    raise NoSuchDeal


def to_replace(view: Snapshot, user_id: int, mode: Mode, give_up: int | None) -> SavedGame | None:
    """The game that a new one would end. One that asks first must be named by `give_up`."""
    rivals = view.in_progress(user_id) if mode.slot else ()
    old = next((saved for saved in rivals if saved.mode.slot == mode.slot), None)
    if old and old.game.log and old.mode.asks_before_replacing and old.id != give_up:
        raise GameInProgress(old)
    return old


def begin(tx: Transaction, new: NewGame, give_up: int | None = None) -> Dealt:
    tx.lock(new.player_id)
    old = to_replace(tx, new.player_id, new.mode, give_up)
    replaced = old and tx.save(old, resigned(old))
    hinted, helped = help_had(tx, new.player_id, new.setup)
    _drop_unplayed(tx, new)
    saved = tx.create(new)
    if new.mode.allows_help and (hinted or helped):
        saved = tx.save(saved, saved._replace(hinted=hinted, helped=helped))
    return Dealt(saved, replaced)


def _drop_unplayed(tx: Transaction, new: NewGame) -> None:
    """Deals given up with no move, unless a row such as an open live board's still needs them."""
    unplayed = (
        sa.select(games.c.id)
        .filter_by(user_id=new.player_id, kind=new.mode.name)
        .filter_by(status=Status.RESIGNED, log="")
        .order_by(games.c.id.desc())
    )
    keys = (key for table in games.metadata.tables.values() for key in table.foreign_keys)
    unneeded = [
        ~sa.exists().where(key.parent == games.c.id) for key in keys if key.references(games)
    ]
    older = unplayed.offset(UNPLAYED_KEPT).correlate(None)
    tx.db.execute(games.delete().where(games.c.id.in_(older), *unneeded))


class ParFinder:
    """Background work: no deal waits for its par."""

    def __init__(self, store: Store, searches: Searches) -> None:
        self._store, self._searches = store, searches
        self._under_way: set[int] = set()

    def on_game_changed(self, event: GameChanged) -> Work | None:
        if event.saved.par.state is not ParState.PENDING or event.saved.id in self._under_way:
            return None
        self._under_way.add(event.saved.id)
        return self.find(event.saved)

    async def find(self, saved: SavedGame) -> None:
        try:
            with suppress(Busy):  # the next move asks again
                solution = await self._searches.shortest(saved.game.setup.start(), user_id=None)
                level = saved.difficulty or await self._searches.run(partial(_rated, saved), None)
                await self._store.write(_record_par, saved, Par.found_by(solution), level)
        finally:
            self._under_way.discard(saved.id)


def _rated(saved: SavedGame) -> Difficulty | None:
    """Difficulty is measured from the deal, with the usual cells."""
    setup = saved.game.setup
    return None if setup.opening or setup.cells is not None else rate(setup.variant, setup.deal)


def _record_par(tx: Transaction, seen: SavedGame, par: Par, level: Difficulty | None) -> None:
    tx.lock(seen.player_id)
    if saved := tx.find(seen.id):
        par = par.after_win(saved.game.score) if saved.status is Status.WON else par
        tx.save(saved, saved._replace(par=par, difficulty=level))
