"""The health and Prometheus endpoint."""

import asyncio
import math
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.app import App
from bot.games.census import take_census
from bot.settings import SettingsError
from bot.storage.database import StorageError

_TICK = 0.25  # seconds
WRITE_CHECK_SECONDS, CENSUS_SECONDS = 5, 60


class _Rationed:
    """A job on the database whose outcome serves for a while, however many ask for it."""

    def __init__(self, job: Callable[[], Awaitable[None]], seconds: float) -> None:
        self._job, self._seconds, self._lock = job, seconds, asyncio.Lock()
        self._worked, self._stale_at = False, -math.inf

    async def works(self) -> bool:
        now = asyncio.get_running_loop().time
        async with self._lock:
            if now() >= self._stale_at:
                self._worked = False
                with suppress(StorageError):
                    await self._job()
                    self._worked = True
                self._stale_at = now() + self._seconds
            return self._worked


async def _trouble(app: App, writing: _Rationed) -> str | None:
    shards = app.bot.shards.values()
    if not app.bot.is_ready() or any(s.is_closed() or math.isnan(s.latency) for s in shards):
        return "not connected to Discord"
    if not await writing.works():
        return "the database is not taking writes"
    if not app.poster.is_alive():
        return "the daily poster has stopped"
    return None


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
    writing = _Rationed(app.services.database.check_write, WRITE_CHECK_SECONDS)
    census = _Rationed(lambda: _count(app), CENSUS_SECONDS)
    app.services.metrics.servers.set_function(lambda: len(app.bot.guilds))

    async def health(_: web.Request) -> web.Response:
        trouble = await _trouble(app, writing)
        return web.Response(text=f"{trouble or 'ok'}\n", status=503 if trouble else 200)

    async def metrics(_: web.Request) -> web.Response:
        if app.bot.is_ready():  # until then, there may be no tables
            await census.works()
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
