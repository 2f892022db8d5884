"""Work that nobody waits for, and the reporting of failures."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable

from cachetools import LRUCache

from bot.games.events import Work
from bot.metrics import Metrics
from bot.storage.errors import StorageError

log = logging.getLogger(__name__)


class Background:
    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics
        self.closing = self._stopped = False
        # The front end's own: it logs a failure that it expects, and names its kind.
        self.report_expected: Callable[[BaseException], str | None] = lambda error: None
        self.tasks: set[asyncio.Task[None]] = set()

    def spawn(self, work: Work) -> None:
        """The work is reported if it fails, and finished before the bot closes."""
        if self._stopped:
            work.close()
            return
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self._ended)

    async def stop(self) -> None:
        """Cancel whatever has not finished, and start nothing more."""
        self.closing = self._stopped = True
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)

    def _ended(self, task: asyncio.Task[None]) -> None:
        self.tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self.report(error)

    def report(self, error: BaseException) -> None:
        if isinstance(error, StorageError):
            kind = "database"
            log.error("The database failed: %s", error)
        elif expected := self.report_expected(error):
            kind = expected
        else:
            kind = "bug"
            log.error("Unexpected error", exc_info=error)
        self._metrics.errors.labels(kind).inc()


class Coalescer:
    """Runs one piece of work per key at a time. What waits is replaced, so the newest is last."""

    def __init__(self, background: Background, interval: float = 0) -> None:
        self.interval = interval  # between starts; work after a quiet spell starts at once
        self._background = background
        self._waiting: dict[Hashable, Callable[[], Awaitable[None]]] = {}
        self._running: set[Hashable] = set()
        self._started = LRUCache[Hashable, float](5000)

    def submit(self, key: Hashable, work: Callable[[], Awaitable[None]]) -> None:
        self._waiting[key] = work
        if key not in self._running:
            self._running.add(key)
            self._background.spawn(self._run(key))

    async def _run(self, key: Hashable) -> None:
        now = asyncio.get_running_loop().time
        try:
            if (started := self._started.get(key)) is not None:
                await asyncio.sleep(started + self.interval - now())
            self._started[key] = now()
            await self._waiting.pop(key)()
        except asyncio.CancelledError:
            self._waiting.pop(key, None)
            raise
        finally:
            self._running.discard(key)
            if key in self._waiting:
                self.submit(key, self._waiting[key])


class Alarm:
    """Work that says in how many seconds it should next run, if ever. No task exists in between."""

    def __init__(
        self,
        background: Background,
        work: Callable[[], Awaitable[float | None]],
        retry_after: float,
    ) -> None:
        self._background, self._work, self._retry_after = background, work, retry_after
        self._runs = Coalescer(background)
        self._timer: asyncio.TimerHandle | None = None

    def ring(self, _event: object = None) -> None:
        if not self._background.closing:
            self._runs.submit(None, self._run)

    async def _run(self) -> None:
        delay: float | None = self._retry_after
        try:
            delay = await self._work()
        finally:
            self.ring_in(delay)

    def ring_in(self, seconds: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        if seconds is not None:
            self._timer = asyncio.get_running_loop().call_later(seconds, self.ring)
