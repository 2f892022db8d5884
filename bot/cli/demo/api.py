"""As much of Discord's REST API and gateway as the bot uses. It enforces none of their limits."""

import json
import logging
from collections.abc import Callable
from functools import partial

from aiohttp import web
from discord import ChannelType
from discord import InteractionResponseType as Answer

from bot.chat import emojis
from bot.chat.failures import UNKNOWN_MESSAGE
from bot.cli.demo import payloads
from bot.cli.demo.model import BOT, GUILD_ID, MEMBERS, Channel, Interaction, Json, Message
from bot.cli.demo.server import Server
from bot.cli.demo.sockets import websocket

log = logging.getLogger(__name__)

# A button's emoji has its id as a JSON number, which a browser rounds above 2**53.
EMOJI_NAMES = dict(enumerate(emojis.pictures(), 10**15))

_HEARTBEAT, _IDENTIFY, _RESUME, _HELLO, _HEARTBEAT_ACK = 1, 2, 6, 10, 11
_DM_OFFSET = 1000  # from a member's id to that of their channel with the bot

_Files = dict[str, bytes]


class _UnknownMessage(Exception):
    pass


class _Call:
    """One request. Each route is a method, which returns the answer's body."""

    def __init__(self, server: Server, request: web.Request, body: Json, files: _Files) -> None:
        self._server, self._request, self._body, self._files = server, request, body, files

    def _id(self, name: str) -> int:
        return int(self._request.match_info[name])

    @property
    def _channel(self) -> Channel:
        return self._server.channels[self._id("channel")]

    @property
    def _interaction(self) -> Interaction:
        return self._server.interactions[self._id("token")]

    @property
    def _message(self) -> Message:
        if self._request.match_info["message"] != "@original":
            message = self._server.messages.get(self._id("message"))
        else:
            message = self._interaction.original
        if not message or message.id not in self._server.messages:
            raise _UnknownMessage
        return message

    def _write(self, message: Message, body: Json) -> Message:
        message.flags.value |= body.get("flags") or 0
        message.flags.loading = False
        message.content = body.get("content", message.content) or ""
        message.components = body.get("components", message.components) or []
        if self._files or "attachments" in body:
            message.files = self._files
        return message

    def _new(self, channel: Channel, body: Json, answers: Interaction | None = None) -> Message:
        return self._write(Message(self._server.new_id(), channel, BOT, answers=answers), body)

    def user(self) -> Json:
        return payloads.user(BOT)

    def application(self) -> Json:
        return payloads.application()

    def emojis(self) -> Json:
        return {"items": [{"id": str(key), "name": name} for key, name in EMOJI_NAMES.items()]}

    def set_commands(self) -> list[Json]:
        ids = {"application_id": str(BOT.id), "id": str(self._server.new_id())}
        self._server.commands = [command | ids for command in self._body["items"]]
        return self._server.commands

    def member(self) -> Json:
        member = MEMBERS[self._id("member")]
        return payloads.member(member, self._server.roles_of[member])

    def add_role(self) -> None:
        self._server.roles_of[MEMBERS[self._id("member")]].add(self._id("role"))

    def remove_role(self) -> None:
        self._server.roles_of[MEMBERS[self._id("member")]].discard(self._id("role"))

    def open_dm(self) -> Json:
        member = MEMBERS[int(self._body["recipient_id"])]
        channel = Channel(member.id + _DM_OFFSET, "DMs", ChannelType.private, member)
        return payloads.channel(self._server.open(channel))

    def open_thread(self) -> Json:
        thread = Channel(self._message.id, self._body["name"], ChannelType.public_thread)
        self._server.dispatch(
            "THREAD_CREATE", opened := payloads.channel(self._server.open(thread))
        )
        return opened

    def channel(self) -> Json:
        return payloads.channel(self._channel)

    def history(self) -> list[Json]:
        query = self._request.query
        found = [
            payloads.message(one)
            for one in self._server.messages.values()
            if one.channel == self._channel and not one.flags.ephemeral
            if one.id > int(query.get("after", 0))
        ]
        return found[: int(query["limit"])][::-1]

    def send(self) -> Json:
        message = self._new(self._channel, self._body)
        if reference := self._body.get("message_reference"):
            message.reply_to = self._server.messages.get(int(reference["message_id"]))
        self._server.post(message)
        return payloads.message(message)

    def fetch(self) -> Json:
        return payloads.message(self._message)

    def edit(self) -> Json:
        self._server.edit(self._write(self._message, self._body))
        if "token" in self._request.match_info:
            self._interaction.answer(self._message)
        return self.fetch()

    def delete(self) -> None:
        self._server.delete(self._message)

    def follow_up(self) -> Json:
        interaction = self._interaction
        self._server.post(message := self._new(interaction.channel, self._body, interaction))
        interaction.answer(message)
        return payloads.message(message)

    def respond(self) -> Json:
        server, interaction = self._server, self._interaction
        answer, data = Answer(self._body["type"]), self._body.get("data") or {}
        message = interaction.pressed
        match answer:
            case Answer.channel_message | Answer.deferred_channel_message:
                message = self._new(interaction.channel, data, interaction)
                message.flags.loading = answer is Answer.deferred_channel_message
                server.post(message)
            case Answer.message_update:
                if not message or message.id not in server.messages:
                    raise _UnknownMessage
                server.edit(self._write(message, data))
            case Answer.modal:
                server.show({"form": data, "on": message and str(message.id)}, interaction.member)
            case Answer.autocomplete_result:
                interaction.choices = data["choices"]
        interaction.original = message
        if answer not in (Answer.deferred_channel_message, Answer.deferred_message_update):
            interaction.answer(message)
        return {
            "interaction": {
                "id": str(interaction.id),
                "response_message_id": message and str(message.id),
                "response_message_ephemeral": message and message.flags.ephemeral,
            }
        }


_ROUTES: dict[str, Callable[[_Call], object]] = {
    "GET /users/@me": _Call.user,
    "POST /users/@me/channels": _Call.open_dm,
    "GET /oauth2/applications/@me": _Call.application,
    "GET /applications/{application}/emojis": _Call.emojis,
    "PUT /applications/{application}/commands": _Call.set_commands,
    "GET /guilds/{guild}/members/{member}": _Call.member,
    "PUT /guilds/{guild}/members/{member}/roles/{role}": _Call.add_role,
    "DELETE /guilds/{guild}/members/{member}/roles/{role}": _Call.remove_role,
    "GET /channels/{channel}": _Call.channel,
    "GET /channels/{channel}/messages": _Call.history,
    "POST /channels/{channel}/messages": _Call.send,
    "GET /channels/{channel}/messages/{message}": _Call.fetch,
    "PATCH /channels/{channel}/messages/{message}": _Call.edit,
    "DELETE /channels/{channel}/messages/{message}": _Call.delete,
    "POST /channels/{channel}/messages/{message}/threads": _Call.open_thread,
    "POST /interactions/{interaction}/{token}/callback": _Call.respond,
    "POST /webhooks/{application}/{token}": _Call.follow_up,
    "GET /webhooks/{application}/{token}/messages/{message}": _Call.fetch,
    "PATCH /webhooks/{application}/{token}/messages/{message}": _Call.edit,
    "DELETE /webhooks/{application}/{token}/messages/{message}": _Call.delete,
}


async def _read(request: web.Request) -> tuple[Json, _Files]:
    if request.content_type != "multipart/form-data":
        body = json.loads(await request.text() or "{}")
        return ({"items": body} if isinstance(body, list) else body), {}
    form = await request.post()
    uploads = (part for part in form.values() if isinstance(part, web.FileField))
    return json.loads(str(form["payload_json"])), {one.filename: one.file.read() for one in uploads}


async def _serve(
    server: Server, route: Callable[[_Call], object], request: web.Request
) -> web.Response:
    try:
        status, body = 200, route(_Call(server, request, *await _read(request)))
    except _UnknownMessage:
        status, body = 404, {"code": UNKNOWN_MESSAGE, "message": "Unknown Message"}
    # As bytes, since discord.py takes a content type with a charset for plain text.
    return web.Response(
        status=status, body=json.dumps(body).encode(), content_type="application/json"
    )


async def _missing(request: web.Request) -> web.Response:
    log.error("The demo's Discord lacks %s /%s", request.method, request.match_info["path"])
    raise web.HTTPNotFound


async def _gateway(server: Server, request: web.Request) -> web.StreamResponse:
    async with websocket(request, server.to_bot) as connection:
        await connection.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in connection:
            operation = frame.json()["op"]
            if operation == _HEARTBEAT:
                server.to_bot.put_nowait({"op": _HEARTBEAT_ACK})
            elif operation == _RESUME:
                server.dispatch("RESUMED", {})
            elif operation == _IDENTIFY:
                ready = {
                    "user": payloads.user(BOT),
                    "application": payloads.application(),
                    "guilds": [{"id": str(GUILD_ID), "unavailable": True}],
                    "session_id": "demo",
                    "resume_gateway_url": str(request.url.with_scheme("ws")),
                    "shard": [0, 1],
                }
                server.dispatch("READY", ready)
                server.dispatch("GUILD_CREATE", payloads.guild())
    return connection


def api(server: Server, prefix: str) -> web.Application:
    """The gateway is at the prefix itself."""
    application = web.Application(client_max_size=payloads.UPLOAD_BYTES)
    application.router.add_get(prefix, partial(_gateway, server))
    for request, route in _ROUTES.items():
        method, path = request.split()
        application.router.add_route(method, prefix + path, partial(_serve, server, route))
    application.router.add_route("*", prefix + "/{path:.*}", _missing)
    return application
