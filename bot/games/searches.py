"""Slow work, kept off the event loop: a bounded pool that favours players and starves nobody."""

import asyncio
import logging
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from cachetools import LRUCache

from bot.engine.position import Position
from bot.games.refusals import Refusal
from bot.games.throttle import Throttle
from bot.locales import N_
from bot.metrics import Metrics
from bot.solver import search
from bot.solver.results import Solution

log = logging.getLogger(__name__)
Result = TypeVar("Result")

WORKERS = 2
PLAYERS_WAITING = 32
BACKGROUND_WAITING = 500
JOBS_PER_PLAYER = 3
PLAYERS_FIRST = 3  # so many of their jobs may pass background work that could have started
SEARCH_BURST, SEARCHES_PER_SECOND = 60, 0.5


class Busy(Refusal):
    sentence = N_("The solver is busy with other players. Please try again in a moment.")


class TooManySearches(Busy):
    sentence = N_("That is a lot of thinking at once. Give me a few seconds.")


@dataclass(eq=False)
class _Job:
    user_id: int | None  # None for background work
    task: asyncio.Task[object]
    pressing: bool
    turn: asyncio.Event = field(default_factory=asyncio.Event)


class Searches:
    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics
        self._threads = ThreadPoolExecutor(WORKERS, thread_name_prefix="search")
        self._players: deque[_Job] = deque()
        self._background: deque[_Job] = deque()
        self._running: list[_Job] = []
        self._passed_over = 0
        self._throttle = Throttle(SEARCH_BURST, SEARCHES_PER_SECOND)
        self._shortest = LRUCache[Position, Solution](100)
        metrics.search_queue.set_function(lambda: len(self._players) + len(self._background))

    async def warm_up(self) -> None:
        say = partial(log.info, "Compiling the solver: a first start takes up to 30 seconds.")
        await asyncio.get_running_loop().run_in_executor(self._threads, search.warm_up, say)

    async def shortest(self, position: Position, user_id: int | None) -> Solution:
        solution = self._shortest.get(position)
        if not solution:
            solution = await self.run(lambda: search.shortest(position), user_id)
            self._shortest[position] = solution
        return solution

    async def run(
        self, work: Callable[[], Result], user_id: int | None, *, pressing: bool = False
    ) -> Result:
        """Do the work for a waiting player or, given no player, when there is time.

        Pressing work, such as a challenge that is due or a move that waits to be judged, goes
        ahead of the rest of its queue.
        """
        task = asyncio.current_task()
        assert task
        job = _Job(user_id, task, pressing)
        queue = self._admit(job)
        try:
            self._hand_out_turns()
            await job.turn.wait()
            with self._metrics.search_seconds.time():
                loop = asyncio.get_running_loop()
                return await loop.run_in_executor(self._threads, copy_context().run, work)
        finally:
            (self._running if job.turn.is_set() else queue).remove(job)
            self._hand_out_turns()

    def _admit(self, job: _Job) -> deque[_Job]:
        queue, limit = self._background, BACKGROUND_WAITING
        if job.user_id is not None:
            queue, limit = self._players, PLAYERS_WAITING
            jobs = Counter(other.user_id for other in (*queue, *self._running))
            if jobs[job.user_id] >= JOBS_PER_PLAYER or not self._throttle.allows(job.user_id):
                raise TooManySearches
        if len(queue) >= limit and not (job.pressing and job.user_id is None):
            raise Busy
        queue.append(job)
        return queue

    def _hand_out_turns(self) -> None:
        while len(self._running) < WORKERS and (job := self._take_next()):
            self._running.append(job)
            job.turn.set()

    def _take_next(self) -> _Job | None:
        """Each player gets one worker at most, and so does all background work together."""
        served = {job.user_id for job in self._running}
        unserved = (job for job in self._players if job.user_id not in served)
        player = max(unserved, key=lambda job: job.pressing, default=None)
        background_waits = bool(self._background) and None not in served
        if background_waits and (not player or self._passed_over >= PLAYERS_FIRST):
            # Newest first, so that nobody's par waits behind a flood of abandoned deals.
            job = max(reversed(self._background), key=lambda job: job.pressing)
            self._background.remove(job)
            self._passed_over = 0
            return job
        if player:
            self._players.remove(player)
            self._passed_over += background_waits
        return player

    def drop_background(self, _event: object = None) -> None:
        """On the way out: whatever still needs it is asked for again after the next start."""
        for job in self._background:
            job.task.cancel()

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
