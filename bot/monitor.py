"""The health and Prometheus endpoint."""

import asyncio
import math
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.app import App
from bot.games.census import take_census
from bot.settings import SettingsError
from bot.storage.errors import StorageError, UnusableDatabase
from bot.storage.health import check_integrity, check_write

_TICK = 0.25  # seconds
CHECK_SECONDS, CENSUS_SECONDS = 5, 60
_INTEGRITY_SHARE = 0.02  # of the time: a large file is checked less often


class _CachedCheck:
    """A job on the database whose outcome serves for a while, however many ask for it."""

    def __init__(
        self, job: Callable[[], Awaitable[None]], seconds: float, share: float = math.inf
    ) -> None:
        self._job, self._seconds, self._share, self._lock = job, seconds, share, asyncio.Lock()
        self._failure: StorageError | None = None
        self._stale_at = -math.inf

    async def failure(self) -> StorageError | None:
        now = asyncio.get_running_loop().time
        async with self._lock:
            if (started := now()) >= self._stale_at:
                self._failure = None
                try:
                    await self._job()
                except StorageError as error:
                    self._failure = error
                self._stale_at = now() + max(self._seconds, (now() - started) / self._share)
            return self._failure


async def _trouble(app: App, integrity: _CachedCheck, writing: _CachedCheck) -> str | None:
    # A shard that has had no heartbeat has an infinite latency.
    connected = (not s.is_closed() and math.isfinite(s.latency) for s in app.bot.shards.values())
    if not app.bot.is_ready() or not all(connected):
        return "not connected to Discord"
    if failure := await integrity.failure() or await writing.failure():
        lasting = isinstance(failure, UnusableDatabase)  # a driver's words can name the server
        return str(failure) if lasting else "the database is not taking writes"
    return next(filter(None, (check() for check in app.chat.health_checks)), None)


async def _count(app: App) -> None:
    metrics = app.services.metrics
    census = await app.services.database.read(take_census, app.services.store.clock())
    metrics.active_players.set(census.active_players)
    metrics.games.labels("playing").set(census.games_in_progress)
    metrics.games.labels("ended").set(census.games - census.games_in_progress)


async def _watch_loop(app: App) -> None:
    now = asyncio.get_running_loop().time
    while True:
        due = now() + _TICK
        await asyncio.sleep(_TICK)
        app.services.metrics.loop_lag_seconds.observe(max(0, now() - due))


@asynccontextmanager
async def monitoring(app: App, host: str, port: int) -> AsyncIterator[None]:
    writing = _CachedCheck(partial(check_write, app.services.database), CHECK_SECONDS)
    integrity = _CachedCheck(
        partial(check_integrity, app.services.database), CHECK_SECONDS, _INTEGRITY_SHARE
    )
    census = _CachedCheck(lambda: _count(app), CENSUS_SECONDS)
    app.services.metrics.servers.set_function(lambda: len(app.bot.guilds))

    async def health(_: web.Request) -> web.Response:
        trouble = await _trouble(app, integrity, writing)
        return web.Response(text=f"{trouble or 'ok'}\n", status=503 if trouble else 200)

    async def metrics(_: web.Request) -> web.Response:
        if app.bot.is_ready():  # until then, there may be no tables
            await census.failure()
        body = generate_latest(app.services.metrics.registry)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    site = web.Application()
    site.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    runner = web.AppRunner(site, access_log=None)
    await runner.setup()
    watcher = asyncio.create_task(_watch_loop(app))
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise SettingsError(
                f"METRICS_HOST and METRICS_PORT cannot be used: {error.strerror}."
            ) from None
        yield
    finally:
        watcher.cancel()
        await runner.cleanup()
