"""Each date's challenge: choosing it, and keeping it unspoiled while it is open."""

import asyncio
from collections.abc import Iterator
from datetime import date
from typing import Any
from weakref import WeakValueDictionary

from bot.engine.deals import LAST_DEAL, deal
from bot.engine.game import Game, Setup
from bot.engine.variants import VARIANTS, Variant
from bot.services import calendar, results
from bot.services.calendar import Clock
from bot.services.dealer import CASUAL_DEALS, draws
from bot.services.errors import Refusal, Spoiler
from bot.services.saved import from_codes, to_codes
from bot.services.searches import Searches
from bot.solver import search
from bot.solver.difficulty import rate
from bot.solver.results import Difficulty, Solution
from bot.storage import challenges, games, servers
from bot.storage.database import Database
from bot.storage.records import Challenge

_DEALS = range(CASUAL_DEALS.stop, LAST_DEAL + 1)  # never one that /play hands out
_TRIES_FOR_PROVED_PAR = 3
_SECONDS = 20
_WEEK = (
    *[Difficulty.EASY] * 2,
    *[Difficulty.MEDIUM] * 2,
    *[Difficulty.HARD] * 2,
    Difficulty.EXPERT,
)


def difficulty_on(day: date) -> Difficulty:
    return _WEEK[day.weekday()]


def solution_of(challenge: Challenge) -> Game:
    setup = Setup(VARIANTS[challenge.variant], challenge.deal)
    return Game.new(setup).play_all(from_codes(challenge.line))


def _candidates(variant: Variant, wanted: Difficulty) -> Iterator[int]:
    """Winnable deals of a difficulty. If the time is up before any, the nearest that was met."""
    levels, misses = list(Difficulty), {}
    for number in draws(_DEALS, _SECONDS):
        if level := rate(variant, number):
            misses[abs(levels.index(level) - levels.index(wanted))] = number
        if level is wanted:
            yield number
    if misses and 0 not in misses:
        yield misses[min(misses)]


def _choose(variant: Variant, day: date) -> dict[str, Any]:
    found: list[tuple[int, Solution]] = []
    for number in _candidates(variant, difficulty_on(day)):
        solution = search.shortest(deal(variant, number))
        found += [(number, solution)] if solution.line else []
        if solution.shortest or len(found) == _TRIES_FOR_PROVED_PAR:
            break
    if not found:
        raise Refusal("That challenge is not ready yet. Please try again in a moment.")
    number, solution = found[-1]
    return {
        "deal": number,
        "line": to_codes(step.move for step in solution.line),
        "par": solution.score,
        "par_proved": solution.shortest,
    }


class Challenges:
    def __init__(self, database: Database, clock: Clock, searches: Searches) -> None:
        self._database, self._clock, self._searches = database, clock, searches
        self._choosing: WeakValueDictionary[tuple[str, date], asyncio.Lock] = WeakValueDictionary()

    async def get(self, challenge_id: int) -> Challenge:
        async with self._database.read() as db:
            challenge = await challenges.get(db, challenge_id)
        if not challenge:
            raise Refusal("That challenge is gone. Today's is at /daily.")
        return challenge

    async def _stored(self, variant: Variant, day: date) -> Challenge | None:
        async with self._database.read() as db:
            return await challenges.on_day(db, variant.id, day)

    async def on_day(self, variant: Variant, day: date, user_id: int | None = None) -> Challenge:
        """The date's challenge, drawn at random by whichever process first needs it."""
        while not (challenge := await self._stored(variant, day)):
            async with self._choosing.setdefault((variant.id, day), asyncio.Lock()):
                if await self._stored(variant, day):
                    continue
                chosen = await self._searches.run(
                    lambda: _choose(variant, day), user_id, pressing=True
                )
                async with self._database.write() as db:
                    await challenges.add(db, variant=variant.id, day=day, **chosen)
        return challenge

    async def today(self, guild_id: int | None) -> tuple[Variant, date]:
        """The game and date open in a server, or outside any."""
        async with self._database.read() as db:
            server = await servers.get(db, guild_id or 0)
            day = calendar.open_day(server, self._clock())
            post = await servers.post_on(db, server.guild_id, day)
            posted = await challenges.get(db, post.challenge_id) if post else None
        return VARIANTS[posted.variant if posted else server.variant], day

    async def is_open(self, day: date | None) -> bool:
        if day is None:
            return False
        async with self._database.read() as db:
            return await results.is_open(db, day, self._clock())

    async def allow_spoiler(self, challenge_id: int | None, user_id: int) -> None:
        """The one gate before any solution, review or other player's moves."""
        if challenge_id is None:
            return
        challenge = await self.get(challenge_id)
        if challenge.day < calendar.earliest_open_day(self._clock()):
            return
        async with self._database.read() as db:
            attempt = await challenges.attempt(db, challenge_id, user_id)
        if attempt and attempt.finished:
            return
        if await self.is_open(challenge.day):
            raise Spoiler(challenge)
        # Closed everywhere, but a server in a late zone could still switch its daily on.
        await self.give_up_ranking(challenge_id, user_id)

    async def give_up_ranking(self, challenge_id: int, user_id: int) -> None:
        async with self._database.write() as db:
            await challenges.mark_spoiled(db, challenge_id, user_id)
            await games.lock_player(db, user_id)
            await challenges.save_attempt(db, challenge_id, user_id, finished=True)

    async def forget_closed(self) -> None:
        async with self._database.write() as db:
            await challenges.drop_bare_attempts(db, calendar.earliest_open_day(self._clock()))
