"""The routes about the application itself: its settings, its commands and its emojis."""

import base64
import re

from tests.standin import payloads
from tests.standin.application import Emoji
from tests.standin.errors import Refusal, Refused, require_valid
from tests.standin.routes import Route

_ENTRY_POINT = 4
_LAUNCH = {"id": "1", "name": "launch", "description": "", "type": _ENTRY_POINT, "handler": 2}
_EMOJI_NAME = re.compile(r"\w{2,32}", re.ASCII)
_IMAGE = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,(.+)")


def application(world, request):
    return payloads.application(world.application, world.bot, world.application_flags)


def get_commands(world, request):
    commands = list(world.commands.values())
    if world.application.has_activities and not _has_entry_point(commands):
        commands.append(_LAUNCH | {"application_id": str(world.bot.id), "version": "1"})
    return commands


def put_commands(world, request):
    if world.application.has_activities and not _has_entry_point(request.body):
        raise Refused(Refusal.DROPS_ENTRY_POINT)
    commands = {}
    for command in request.body:
        name = command["name"]
        require_valid(name not in commands, f"duplicate command {name}")
        command_id = world.commands[name]["id"] if name in world.commands else str(world.new_id())
        ids = {"id": command_id, "application_id": str(world.bot.id), "version": command_id}
        commands[name] = {"description": ""} | command | ids
    world.commands = commands
    return get_commands(world, request)


def _has_entry_point(commands):
    return any(command.get("type") == _ENTRY_POINT for command in commands)


def list_emojis(world, request):
    return {"items": [payloads.emoji(emoji) for emoji in world.application.emojis.values()]}


def create_emoji(world, request):
    emojis, name = world.application.emojis, request.body["name"]
    require_valid(_EMOJI_NAME.fullmatch(name), f"{name!r} is not an emoji's name")
    image = _IMAGE.fullmatch(request.body["image"])
    require_valid(image, "the image is not a picture's data URI")
    data = base64.b64decode(image[1])
    require_valid(len(data) <= world.limits.emoji_bytes, f"an emoji of {len(data)} bytes")
    if name in emojis:
        raise Refused(Refusal.EMOJI_NAME_TAKEN)
    if len(emojis) >= world.limits.application_emojis:
        raise Refused(Refusal.TOO_MANY_EMOJIS)
    emojis[name] = Emoji(world.new_id(), name, data)
    return payloads.emoji(emojis[name])


def delete_emoji(world, request):
    names = {emoji.id: name for name, emoji in world.application.emojis.items()}
    name = names.get(int(request.params["emoji_id"]))
    if name is None:
        raise Refused(Refusal.UNKNOWN_EMOJI)
    del world.application.emojis[name]


HANDLERS = {
    Route.APPLICATION: application,
    Route.CURRENT_APPLICATION: application,
    Route.GET_COMMANDS: get_commands,
    Route.PUT_COMMANDS: put_commands,
    Route.LIST_EMOJIS: list_emojis,
    Route.CREATE_EMOJI: create_emoji,
    Route.DELETE_EMOJI: delete_emoji,
}
