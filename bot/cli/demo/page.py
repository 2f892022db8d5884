"""The visitor's side of the pretend Discord: the page's files, and a socket for each tab."""

import asyncio
from functools import partial
from pathlib import Path

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler
from discord import InteractionType

from bot.chat import emojis
from bot.cli.demo import payloads, slash
from bot.cli.demo.api import EMOJI_NAMES
from bot.cli.demo.model import (
    ADELIE,
    BOT,
    CHAMPION,
    GENTOO,
    Json,
    Member,
)
from bot.cli.demo.simulation import Simulation
from bot.cli.demo.sockets import websocket

SUGGESTIONS = {
    "/learn": "the rules, in three minutes",
    "/daily": "beat Macaroni at today's deal",
    "/puzzle": "find the one way out",
    "/race": "open one, then join it as Gentoo",
    "/tournament": "play it, then skip two days",
    "/leaderboard": "see who leads",
}

_FILES = Path(__file__).with_name("static")
_VISITORS = {member.name: member for member in (ADELIE, GENTOO)}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
}


class _Tab:
    def __init__(self, simulation: Simulation, member: Member, events: asyncio.Queue[Json]) -> None:
        self._simulation, self._server = simulation, simulation.server
        self._member, self._events = member, events

    def greet(self) -> None:
        hello = {
            "me": self._member.name,
            "secondsAhead": self._server.ahead.total_seconds(),
            "visitors": list(_VISITORS),
            "names": self._server.names(),
            "roles": [{"label": CHAMPION.name, "value": str(CHAMPION.id)}],
            "suggestions": SUGGESTIONS,
            "messages": [payloads.on_screen(one) for one in self._server.history(self._member)],
        }
        self._events.put_nowait({"hello": hello})

    async def act(self, action: Json) -> None:
        server, member = self._server, self._member
        match action:
            case {"send": str(text)} if text.startswith("/"):
                try:
                    slash.run(server, member, text)
                except slash.Unreadable as reason:
                    self._events.put_nowait({"unreadable": str(reason), "text": text})
            case {"send": str(text)}:
                # Nobody else is listening, and the bot answers all that mentions it.
                server.say(member, f"<@{BOT.id}> {text.removeprefix(f'@{BOT.name}').lstrip()}")
            case {"typing": str(text)}:
                offers = await slash.suggest(server, member, text)
                self._events.put_nowait({"offers": offers, "text": text})
            case {"use": dict(data), "on": str(key)} if message := server.messages.get(int(key)):
                is_form = "components" in data
                kind = InteractionType.modal_submit if is_form else InteractionType.component
                server.interact(member, kind, data, message.channel, message)
            case {"dismiss": str(key)} if message := server.messages.get(int(key)):
                server.delete(message)
            case {"nextDay": True}:
                await self._simulation.next_day()


async def _socket(simulation: Simulation, request: web.Request) -> web.StreamResponse:
    member = _VISITORS.get(request.query.get("as", ""), ADELIE)
    async with asyncio.TaskGroup() as actions:
        with simulation.server.screen(member) as events:
            tab = _Tab(simulation, member, events)
            tab.greet()
            async with websocket(request, events) as connection:
                async for frame in connection:
                    actions.create_task(tab.act(frame.json()))
    return connection


async def _full_screen(simulation: Simulation, _request: web.Request) -> web.Response:
    raise web.HTTPSeeOther(await simulation.full_screen_link())


async def _emoji(request: web.Request) -> web.Response:
    if not (name := EMOJI_NAMES.get(int(request.match_info["id"]))):
        raise web.HTTPNotFound
    return web.Response(body=emojis.pictures()[name](), content_type="image/png")


async def _index(_request: web.Request) -> web.FileResponse:
    return web.FileResponse(_FILES / "index.html", headers=_HEADERS)


@web.middleware
async def _only_for_this_page(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Any site that the visitor has open could otherwise reach a port on their computer."""
    own = f"http://{request.host}"
    is_local = request.url.host in ("127.0.0.1", "localhost")
    if not is_local or request.headers.get(hdrs.ORIGIN, own) != own:
        raise web.HTTPForbidden
    return await handler(request)


def page(simulation: Simulation) -> web.Application:
    application = web.Application(middlewares=[_only_for_this_page])
    application.router.add_get("/", _index)
    application.router.add_get("/socket", partial(_socket, simulation))
    application.router.add_post("/full-screen", partial(_full_screen, simulation))
    application.router.add_get(r"/emojis/{id:\d+}", _emoji)
    application.router.add_static("/static", _FILES)
    return application
