"""The health and Prometheus endpoint."""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.app import App
from bot.settings import SettingsError
from bot.storage.database import StorageError

_TICK = 0.25  # seconds


async def _trouble(app: App) -> str | None:
    shards = app.bot.shards.values()
    if not app.bot.is_ready() or any(s.is_closed() or math.isnan(s.latency) for s in shards):
        return "not connected to Discord"
    try:
        await app.services.database.ping()
    except StorageError:
        return "the database is not answering"
    return None


async def _watch_loop(app: App) -> None:
    now = asyncio.get_running_loop().time
    while True:
        due = now() + _TICK
        await asyncio.sleep(_TICK)
        app.services.metrics.loop_lag_seconds.observe(max(0, now() - due))


@asynccontextmanager
async def monitoring(app: App, host: str, port: int) -> AsyncIterator[None]:
    async def health(_: web.Request) -> web.Response:
        trouble = await _trouble(app)
        return web.Response(text=f"{trouble or 'ok'}\n", status=503 if trouble else 200)

    async def metrics(_: web.Request) -> web.Response:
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
