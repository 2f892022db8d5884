"""Whether PUBLIC_URL leads to the full-screen board, sockets and all."""

import errno
from contextlib import suppress

import aiohttp
from aiohttp import web

from bot.cli.doctor.host import is_own_address
from bot.cli.doctor.report import Report
from bot.settings import Settings
from bot.web.messages import SIGNED_OUT

_CHECK = "Full screen"
_SECONDS = 10


async def check(report: Report, settings: Settings) -> None:
    if not settings.public_url:
        return
    if not await is_own_address(settings.web_host):
        report.fail(_CHECK, "WEB_HOST must be an address of this machine.")
        return
    site = web.Application()
    site.router.add_get("/socket", _refuse)
    runner = web.AppRunner(site, access_log=None)
    await runner.setup()
    try:
        try:  # stand in for the bot, unless it is running
            await web.TCPSite(runner, settings.web_host, settings.web_port).start()
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                report.fail(_CHECK, f"WEB_PORT cannot be used: {error.strerror}.")
                return
        if trouble := await _trouble(settings.public_origin, settings.web_port):
            report.fail(_CHECK, trouble)
        else:
            report.ok(_CHECK, f"{settings.public_origin} leads to the board, sockets included.")
    finally:
        await runner.cleanup()


async def _refuse(request: web.Request) -> web.WebSocketResponse:
    """As the bot does to anyone who is not signed in."""
    socket = web.WebSocketResponse()
    await socket.prepare(request)
    await socket.close(code=SIGNED_OUT)
    return socket


async def _trouble(origin: str, port: int) -> str | None:
    cure = f"Have your proxy or tunnel pass everything, WebSockets included, to port {port}."
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(_SECONDS)) as http,
            http.ws_connect(f"{origin}/socket", origin=origin) as socket,
        ):
            with suppress(TimeoutError):
                await socket.receive(_SECONDS)
            if socket.close_code == SIGNED_OUT:
                return None
            return f"Something other than Penguin answers at {origin}. {cure}"
    except aiohttp.WSServerHandshakeError as error:
        return f"{origin} answered a socket with status {error.status}. {cure}"
    except aiohttp.ClientSSLError:
        return f"{origin} has no valid certificate. Look at the log of your proxy or tunnel."
    except (aiohttp.ClientError, TimeoutError):
        return f"{origin} cannot be reached. Check its DNS, and that your proxy or tunnel is up."
