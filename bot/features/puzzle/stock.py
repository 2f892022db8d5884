"""The puzzles that all members draw on. Only asking for one ever causes more to be made."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from random import choice, random

from bot.engine.variants import Variant
from bot.features.puzzle import queries, ratings, rules
from bot.features.puzzle.generation import PuzzleSource
from bot.features.puzzle.starters import QUICKEST
from bot.games.background import Background, Coalescer
from bot.games.members import Member
from bot.games.refusals import Refusal
from bot.games.searches import Busy, Searches
from bot.games.store import Store
from bot.locales import N_
from bot.solver.puzzles.difficulty import TYPICAL_BITS
from bot.solver.puzzles.model import ALL_CARDS, SAVE_THE_GAME, Aim, Goal
from bot.storage.database import Connection

RESERVE = 8  # unseen puzzles near a member's rating
MOST_MADE, MOST_SLICES = 3, 120  # for each puzzle that is asked for

_NEAR = 150  # rating points
_SLICE, _WHILE_WAITED_FOR = 0.05, 10  # seconds
_SHARE_OF_SAVES = 1 / 6
_TYPICAL = {moves: ratings.of_new_puzzle(bits).mean for moves, bits in TYPICAL_BITS.items()}


class NoneFound(Refusal):
    sentence = N_("I found no new puzzle in time. Please ask again.")


def goal_to_make(db: Connection, user_id: int, variant: Variant, most_cards: int) -> Goal | None:
    """The kind of puzzle that this member is short of, if any."""
    suited = ratings.suited_to(queries.rating_of(db, user_id))
    wanted = min(max(suited, min(_TYPICAL.values())), max(_TYPICAL.values()))
    unseen = queries.nearest_unseen(db, user_id, variant, wanted, RESERVE, most_cards)
    if most_cards < ALL_CARDS:  # longer puzzles are seldom so small
        return QUICKEST if len(unseen) < RESERVE else None
    if not unseen:
        return QUICKEST
    if len(unseen) == RESERVE and abs(unseen[-1].rating.mean - wanted) <= _NEAR:
        return None
    if random() < _SHARE_OF_SAVES:
        return SAVE_THE_GAME
    lengths = sorted(_TYPICAL, key=lambda moves: abs(_TYPICAL[moves] - wanted))
    return Goal(Aim.WIN_IN, choice(lengths[:3]))


class Stock:
    def __init__(
        self,
        store: Store,
        searches: Searches,
        background: Background,
        give_way: Callable[[], Awaitable[None]],
    ) -> None:
        self._store, self._database, self._searches = store, store.database, searches
        self._background, self._give_way = background, give_way
        self._refills = Coalescer(background)  # one for each game, so no source has two threads
        self._sources: dict[tuple[Variant, Goal, int], PuzzleSource] = {}

    async def open_rated(self, member: Member, variant: Variant) -> rules.Opened:
        while not (opened := await self._store.write(rules.open_rated, member, variant)):
            await self._make_at_once(member.user_id, variant)
        return opened

    async def _make_at_once(self, user_id: int, variant: Variant) -> None:
        most_cards = await self._database.read(rules.most_cards_for, user_id)
        source = PuzzleSource(variant, QUICKEST, most_cards=most_cards)
        if not (made := await self._searches.run(lambda: source.work(_WHILE_WAITED_FOR), user_id)):
            raise NoneFound
        await self._database.write(queries.add, made)

    def refill_for(self, user_id: int, variant: Variant) -> None:
        self._refills.submit(variant, partial(self._refill, user_id, variant))

    async def _refill(self, user_id: int, variant: Variant) -> None:
        most_cards = await self._database.read(rules.most_cards_for, user_id)
        slices = iter(range(MOST_SLICES))
        with suppress(Busy):  # the next puzzle asks again
            for _made in range(MOST_MADE):
                goal = await self._database.read(goal_to_make, user_id, variant, most_cards)
                if not goal:
                    return
                fresh = PuzzleSource(variant, goal, most_cards=most_cards)
                source = self._sources.setdefault((variant, goal, most_cards), fresh)
                for _slice in slices:
                    await self._give_way()
                    if self._background.closing:
                        return
                    if made := await self._searches.run(partial(source.work, _SLICE), None):
                        await self._database.write(queries.add, made)
                        break
