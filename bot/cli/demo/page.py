"""The simulator's page, passed on with the demo's welcome, button, styles and script."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from html import escape
from importlib.resources import files
from string import Template

from aiohttp import ClientSession, hdrs, web
from simcord.preview import Preview
from yarl import URL

from bot.cli.demo.colony import Colony

SUGGESTIONS = {
    "/learn": "the rules, in three minutes",
    "/daily": "beat Macaroni at today's deal",
    "/puzzle": "find the one way out",
    "/race": "take on Gentoo",
    "/leaderboard": "see who leads",
}

_HOST = "127.0.0.1"
_MADE_AFRESH = {hdrs.CONTENT_LENGTH, hdrs.TRANSFER_ENCODING, hdrs.CONNECTION}


def _resource(name: str) -> str:
    return files("bot.cli.demo").joinpath(name).read_text(encoding="utf-8")


class _Page:
    def __init__(self, colony: Colony, preview: Preview, http: ClientSession) -> None:
        self._colony, self._preview, self._http = colony, preview, http
        self._simulator = URL(preview.url).origin()
        self._acting = asyncio.Lock()  # the simulator does one thing at a time
        # Known only to the page, so that no other site can press its button.
        self.next_day_path = f"/next-day/{secrets.token_urlsafe()}"
        self.port = 0

    async def next_day(self, request: web.Request) -> web.Response:
        async with self._acting:
            await self._colony.next_day()
            await self._preview.refresh()
        return web.Response(status=204)  # at which a browser stays where it is

    async def script(self, request: web.Request) -> web.Response:
        return web.Response(text=_resource("page.js"), content_type="text/javascript")

    async def pass_on(self, request: web.Request) -> web.Response:
        url = self._simulator.with_path(request.path).with_query(request.query)
        headers = {
            name: self._readdressed(value) if name in (hdrs.HOST, hdrs.ORIGIN) else value
            for name, value in request.headers.items()
        }
        async with (
            nullcontext() if request.method == hdrs.METH_GET else self._acting,
            self._http.request(
                request.method, url, headers=headers, data=await request.read() or None
            ) as answer,
        ):
            body = await answer.read()
        if answer.ok and request.path == "/":
            body = self._furnished(body.decode()).encode()
        elif answer.ok and request.path == "/preview.css":
            body += _resource("page.css").encode()
        kept = {name: value for name, value in answer.headers.items() if name not in _MADE_AFRESH}
        return web.Response(status=answer.status, headers=kept, body=body)

    def _readdressed(self, address: str) -> str:
        """Only the port changes, so the simulator still turns away other hosts and origins."""
        site, _, port = address.rpartition(":")
        return f"{site}:{self._simulator.port}" if port == str(self.port) else address

    def _furnished(self, page: str) -> str:
        suggestions = "".join(
            f"<li><code>{escape(command)}</code> {escape(reason)}</li>"
            for command, reason in SUGGESTIONS.items()
        )
        extras = Template(_resource("page.html")).substitute(
            suggestions=suggestions, next_day=self.next_day_path
        )
        toolbar, end, rest = page.partition("</header>")
        return toolbar + extras + end + rest


@asynccontextmanager
async def serve(colony: Colony, preview: Preview, port: int | None) -> AsyncIterator[str]:
    """The page's address, for as long as it is served."""
    async with ClientSession() as http:
        page, application = _Page(colony, preview, http), web.Application()
        application.router.add_post(page.next_day_path, page.next_day)
        application.router.add_get("/demo.js", page.script)
        application.router.add_route("*", "/{path:.*}", page.pass_on)
        runner = web.AppRunner(application, access_log=None)
        await runner.setup()
        try:
            await web.TCPSite(runner, _HOST, port or 0).start()
            page.port = runner.addresses[0][1]
            yield str(URL(preview.url).with_port(page.port))
        finally:
            await runner.cleanup()
