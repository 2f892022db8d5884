"""Starting games: finding a deal that can be won, and its par."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from time import monotonic
from typing import Any

from bot.engine.deals import deal
from bot.engine.game import Setup
from bot.engine.variants import PENGUIN, Variant
from bot.services.calendar import Clock, earliest_open_day
from bot.services.errors import GameInProgress, Refusal
from bot.services.games import Games
from bot.services.saved import SavedGame, to_codes
from bot.services.searches import Searches
from bot.solver import search
from bot.solver.difficulty import rate
from bot.solver.results import Difficulty, Solution, Verdict
from bot.storage import challenges, games
from bot.storage.database import Connection, Database
from bot.storage.records import Challenge, GameRecord, Kind, ParState, Status

CASUAL_DEALS = range(1, 1_000_001)  # numbers short enough to pass on
SECONDS_TO_FIND_A_DEAL = 5


@dataclass(frozen=True, slots=True)
class Order:
    """What a player asks of a new game."""

    variant: Variant = PENGUIN
    deal: int | None = None
    cells: int | None = None
    difficulty: Difficulty | None = None
    private: bool = False
    together: bool = False


@dataclass(frozen=True, slots=True)
class Dealt:
    saved: SavedGame
    replaced: SavedGame | None = None  # the game that was ended to make way


def draws(numbers: range, seconds: float) -> Iterator[int]:
    """Deal numbers that nobody can predict, until the time is up."""
    deadline = monotonic() + seconds
    while monotonic() < deadline:
        yield secrets.choice(numbers)


def _find_deal(order: Order) -> int:
    for number in draws(CASUAL_DEALS, SECONDS_TO_FIND_A_DEAL):
        if search.solve(deal(order.variant, number, order.cells)).verdict is Verdict.WINNABLE and (
            order.difficulty is None or rate(order.variant, number) is order.difficulty
        ):
            return number
    raise Refusal("I found no winnable deal like that. Try more cells, or an easier difficulty.")


def _par_values(solution: Solution) -> dict[str, Any]:
    state = ParState.PROVED if solution.shortest else ParState.BEST_KNOWN
    if solution.verdict is not Verdict.WINNABLE:
        state = ParState(solution.verdict.value)
    return {"par": solution.score, "par_state": state}


def challenge_values(challenge: Challenge) -> dict[str, Any]:
    return {
        "variant": challenge.variant,
        "deal": challenge.deal,
        "challenge_id": challenge.id,
        "par": challenge.par,
        "par_state": ParState.PROVED if challenge.par_proved else ParState.BEST_KNOWN,
        "private": True,
    }


async def _in_the_way(db: Connection, user_id: int, kind: Kind) -> GameRecord | None:
    return next((game for game in await games.in_progress(db, user_id) if game.kind is kind), None)


class Dealer:
    def __init__(self, database: Database, clock: Clock, games: Games, searches: Searches) -> None:
        self._database, self._clock = database, clock
        self._games, self._searches = games, searches

    async def start(
        self, order: Order, user_id: int, channel_id: int, give_up: int | None = None
    ) -> Dealt:
        """A casual game or a table. A game with moves makes way only if `give_up` names it."""
        cells = None if order.cells == order.variant.cells else order.cells
        position = deal(order.variant, order.deal or 1, cells)
        await self._check(order, user_id, give_up)
        values: dict[str, Any] = {"variant": order.variant.id, "cells": cells}
        if order.deal is None:
            values["deal"] = await self._searches.run(lambda: _find_deal(order), user_id)
        else:
            values["deal"] = order.deal
            solution = await self._searches.run(lambda: search.solve(position), user_id)
            if solution.verdict is Verdict.UNWINNABLE:
                values |= _par_values(solution)
        if order.together:
            return await self._open_table(user_id, channel_id, values)
        return await self._begin(user_id, Kind.CASUAL, give_up, private=order.private, **values)

    async def _check(self, order: Order, user_id: int, give_up: int | None) -> None:
        if order.deal and order.difficulty:
            raise Refusal("A numbered deal has its own difficulty: ask for one or the other.")
        if order.together and order.private:
            raise Refusal("A table is for everyone in the channel, so it can't be private.")
        # Open or not: a server in a late zone could still switch its daily on.
        open_since = earliest_open_day(self._clock())
        async with self._database.read() as db:
            if order.deal and await challenges.with_deal(db, order.deal, open_since):
                raise Refusal("That deal is a daily challenge just now. Open it with /daily.")
            if not order.together:
                self._protect(await _in_the_way(db, user_id, Kind.CASUAL), give_up)

    def _protect(self, old: GameRecord | None, give_up: int | None) -> None:
        if old and old.log and old.kind is Kind.CASUAL and old.id != give_up:
            raise GameInProgress(self._games.replay(old))

    async def practise(self, user_id: int, setup: Setup, challenge_id: int | None) -> Dealt:
        """A private game outside the records, from any position, in place of earlier practice."""
        return await self._begin(
            user_id,
            Kind.PRACTICE,
            variant=setup.variant.id,
            deal=setup.deal,
            cells=setup.cells,
            opening=to_codes(setup.opening),
            challenge_id=challenge_id,
            private=True,
        )

    async def practise_challenge(self, user_id: int, challenge: Challenge) -> Dealt:
        return await self._begin(user_id, Kind.PRACTICE, **challenge_values(challenge))

    async def _begin(
        self, user_id: int, kind: Kind, give_up: int | None = None, **values: Any
    ) -> Dealt:
        now = self._clock()
        async with self._database.write() as db:
            await games.lock_player(db, user_id)
            old = await _in_the_way(db, user_id, kind)
            self._protect(old, give_up)
            if old:
                ended = {"status": Status.RESIGNED, "revision": old.revision + 1, "updated_at": now}
                if not await games.update_at(db, old.id, old.revision, **ended):
                    raise Refusal("Your game has just changed, so I kept it. Please ask again.")
                await games.drop_leftovers(db, old.id)
            game_id = await games.create(db, user_id=user_id, kind=kind, updated_at=now, **values)
            await games.make_current(db, user_id, game_id)
        replaced = self._games.replay(old).with_values(**ended) if old else None
        return Dealt(await self._games.load(game_id), replaced)

    async def _open_table(self, user_id: int, channel_id: int, values: dict[str, Any]) -> Dealt:
        async with self._database.write() as db:
            game_id = await games.create(
                db,
                user_id=user_id,
                kind=Kind.TABLE,
                channel_id=channel_id,
                updated_at=self._clock(),
                **values,
            )
            if not await games.open_table(db, channel_id, game_id):
                table = await games.table_in(db, channel_id)
                raise GameInProgress(self._games.replay(table)) if table else Refusal("Try again.")
            await games.make_current(db, user_id, game_id)
        return Dealt(await self._games.load(game_id))

    async def find_par(self, saved: SavedGame) -> None:
        """Background work: no deal waits for its par."""
        solution = await self._searches.shortest(saved.game.setup.start(), user_id=None)
        values = _par_values(solution)
        async with self._database.write() as db:
            record = await games.get(db, saved.record.id)
            won = record.score if record and record.status is Status.WON else None
            if won is not None and (solution.score is None or won < solution.score):
                values = {
                    "par": won,
                    "par_state": ParState.BEST_KNOWN,
                }  # the player got there first
            await games.update(db, saved.record.id, **values)
