"""Serving, for both the bot's side of the pretend Discord and the visitor's."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiohttp import web

from bot.cli.demo.model import Json


@asynccontextmanager
async def serving(application: web.Application, listener: socket.socket) -> AsyncIterator[str]:
    """The address, for as long as it is served."""
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        site = web.SockSite(runner, listener)
        await site.start()
        yield site.name
    finally:
        await runner.cleanup()


@asynccontextmanager
async def websocket(
    request: web.Request, outbox: asyncio.Queue[Json]
) -> AsyncIterator[web.WebSocketResponse]:
    """What is put in the outbox is sent in order, and its sender never waits."""
    connection = web.WebSocketResponse(compress=False)
    await connection.prepare(request)

    async def send() -> None:
        with suppress(ConnectionError):
            while True:
                await connection.send_json(await outbox.get())

    sending = asyncio.create_task(send())
    try:
        yield connection
    finally:
        sending.cancel()
