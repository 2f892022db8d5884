"""Keeping background edits and posts within Discord's limits, and out of players' way."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from contextlib import suppress
from time import thread_time
from typing import Any

from bot.services.lru import Lru

Work = Callable[[], Awaitable[None]]


class Pacer:
    """Spreads requests evenly over time."""

    def __init__(self, per_second: float) -> None:
        self.interval = 1 / per_second
        self._next_slot = 0.0

    async def wait(self) -> None:
        now = asyncio.get_running_loop().time()
        slot = max(now, self._next_slot)
        self._next_slot = slot + self.interval
        await asyncio.sleep(slot - now)


class Lulls:
    """Lets bulk work go on, a step at a time, when the event loop has nothing else to do."""

    GLANCE, PATIENCE = 0.008, 0.5  # seconds; a shorter glance takes a commit for a lull

    def __init__(self) -> None:
        self._watching = asyncio.Lock()

    async def wait(self) -> None:
        async with self._watching:
            with suppress(TimeoutError):  # a bot that is never idle must still get it done
                async with asyncio.timeout(self.PATIENCE):
                    while not await self._is_idle():
                        pass

    async def _is_idle(self) -> bool:
        before = thread_time()
        await asyncio.sleep(self.GLANCE)
        return thread_time() - before < self.GLANCE / 8


class Coalescer:
    """Runs one piece of work per key at a time. What waits is replaced, so the newest is last."""

    def __init__(
        self,
        spawn: Callable[[Coroutine[Any, Any, None]], None],
        interval: float = 0,
        pacer: Pacer | None = None,
    ) -> None:
        self.interval = interval  # between starts; work after a quiet spell starts at once
        self._spawn, self._pacer = spawn, pacer
        self._waiting: dict[Hashable, Work] = {}
        self._running: set[Hashable] = set()
        self._started: Lru[Hashable, float] = Lru(5000)

    def submit(self, key: Hashable, work: Work) -> None:
        self._waiting[key] = work
        if key not in self._running:
            self._running.add(key)
            self._spawn(self._run(key))

    async def _run(self, key: Hashable) -> None:
        now = asyncio.get_running_loop().time
        try:
            if (started := self._started.get(key)) is not None:
                await asyncio.sleep(started + self.interval - now())
            if self._pacer:
                await self._pacer.wait()
            self._started.put(key, now())
            await self._waiting.pop(key)()
        except asyncio.CancelledError:
            self._waiting.pop(key, None)
            raise
        finally:
            self._running.discard(key)
            if key in self._waiting:
                self.submit(key, self._waiting[key])


class Alarm:
    """Work that says when it should next run, if ever. No task exists in between."""

    def __init__(
        self,
        spawn: Callable[[Coroutine[Any, Any, None]], None],
        work: Callable[[], Awaitable[float | None]],
        retry_after: float,
    ) -> None:
        self._work, self._retry_after = work, retry_after
        self._runs = Coalescer(spawn)
        self._timer: asyncio.TimerHandle | None = None
        self._stopped = False

    def ring(self) -> None:
        if not self._stopped:
            self._runs.submit(None, self._run)

    async def _run(self) -> None:
        delay: float | None = self._retry_after
        try:
            delay = await self._work()
        finally:
            if self._timer:
                self._timer.cancel()
            if delay is not None:
                self._timer = asyncio.get_running_loop().call_later(delay, self.ring)

    def stop(self) -> None:
        self._stopped = True
        if self._timer:
            self._timer.cancel()
