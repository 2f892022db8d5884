"""The page's HTTP server: its files, signing in, and a socket for each tab."""

import asyncio
import logging
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web
from aiohttp.typedefs import Handler
from pydantic import ValidationError

from bot.games.throttle import Throttle
from bot.locales import speaking
from bot.settings import Settings, SettingsError
from bot.web import messages, sign_ins
from bot.web.files import files
from bot.web.messages import SIGNED_OUT, TOO_MANY_TABS
from bot.web.presenter import greeting
from bot.web.tab import Shared, Tab
from bot.web.tabs import Tabs

_HEARTBEAT = 30  # seconds, which is within the time that proxies let a socket idle
_SECONDS_TO_CLOSE = 1
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; object-src 'none';"
    " base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

# aiohttp logs a request that it cannot parse, and quotes its headers, cookie and all.
_unheard = logging.Logger(__name__, logging.CRITICAL)


class Server:
    def __init__(self, settings: Settings, shared: Shared, tabs: Tabs) -> None:
        self._settings, self._shared, self._tabs = settings, shared, tabs
        self._store, self._background = shared.services.store, shared.services.background
        self._origin = settings.public_origin
        self._secure = self._origin.startswith("https:")
        # With this prefix, no other host of the domain can plant a cookie of its own.
        self._cookie = "__Host-penguin" if self._secure else "penguin"
        # Far above the limits per person, which answer: one who goes on regardless is cut off.
        self._flood = Throttle(burst=400, per_second=20)
        site = web.Application(middlewares=[self._guard], client_max_size=messages.LONGEST)
        site.on_response_prepare.append(self._add_headers)
        site.router.add_get("/words", self._words)
        site.router.add_post("/sign-in", self._sign_in)
        site.router.add_get("/socket", self._socket)
        self._runner = web.AppRunner(
            site, access_log=None, logger=_unheard, shutdown_timeout=_SECONDS_TO_CLOSE
        )

    async def start(self) -> None:
        for path, file in (await asyncio.to_thread(files)).items():
            self._runner.app.router.add_get(path, file.serve)
        await self._runner.setup()
        site = web.TCPSite(self._runner, self._settings.web_host, self._settings.web_port)
        try:
            await site.start()
        except OSError as error:
            raise SettingsError(
                f"WEB_HOST and WEB_PORT cannot be used: {error.strerror}."
            ) from None

    async def on_closing(self, _event: object) -> None:
        for site in self._runner.sites:
            await site.stop()
        await self._tabs.close_all()
        await self._runner.cleanup()

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            return await handler(request)
        except (web.HTTPException, ConnectionError):
            raise
        except Exception as error:
            self._background.report(error)
            raise web.HTTPServiceUnavailable from None

    async def _add_headers(self, _request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")

    def _cookie_of(self, request: web.Request) -> str:
        """Another site's page can make a browser send it, but not under our origin."""
        if request.headers.get("Origin") != self._origin:
            raise web.HTTPForbidden(text="This page is not at PUBLIC_URL.\n")
        return request.cookies.get(self._cookie, "")

    async def _words(self, request: web.Request) -> web.Response:
        with speaking(request.query.get("language")):
            return web.json_response(greeting())

    async def _sign_in(self, request: web.Request) -> web.Response:
        before, response = self._cookie_of(request), web.Response(status=204)
        try:
            secret = messages.Redeem.model_validate_json(await request.read()).secret
        except ValidationError:
            raise web.HTTPBadRequest from None
        # Read first, so that a stranger's guesses never queue with players' moves.
        is_link = await self._store.read(sign_ins.is_link, secret)
        if is_link and (cookie := await self._store.write(sign_ins.redeem, secret, before)):
            response.set_cookie(
                self._cookie,
                cookie,
                max_age=int(sign_ins.SIGN_IN_LIFE.total_seconds()),
                secure=self._secure or None,
                httponly=True,
                samesite="Strict",
            )
        elif not await self._store.read(sign_ins.find, before):
            raise web.HTTPForbidden
        return response

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        sign_in = await self._store.read(sign_ins.find, self._cookie_of(request))
        socket = web.WebSocketResponse(
            timeout=_SECONDS_TO_CLOSE,
            heartbeat=_HEARTBEAT,
            compress=False,  # which would take 300 KB for each socket
            max_msg_size=messages.LONGEST,
        )
        await socket.prepare(request)  # a page learns of a refusal only by the code that closes it
        if not sign_in:
            await socket.close(code=SIGNED_OUT)
        elif not self._tabs.has_room(sign_in.user_id):
            await socket.close(code=TOO_MANY_TABS)
        elif self._background.closing or not self._flood.allows(sign_in.user_id):
            await socket.close(code=WSCloseCode.TRY_AGAIN_LATER)
        else:
            tab = Tab(self._shared, socket, sign_in, messages.game_id_in(request.query.get("game")))
            with self._tabs.following(tab):
                await self._converse(socket, tab)
        return socket

    async def _converse(self, socket: web.WebSocketResponse, tab: Tab) -> None:
        await tab.show()
        with suppress(ValidationError):
            async for frame in socket:
                if frame.type is not WSMsgType.TEXT or not self._flood.allows(tab.sign_in.user_id):
                    break
                await tab.receive(messages.read(frame.data))
        await tab.close(WSCloseCode.POLICY_VIOLATION)
