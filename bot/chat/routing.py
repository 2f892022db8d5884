"""From a command or a button id to the function that handles it."""

import inspect
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeAlias, TypeVar, get_args

import discord
from discord import app_commands

from bot.chat.ids import Act
from bot.chat.requests import InteractionRequest
from bot.engine.errors import RuleError
from bot.services.errors import Refusal
from bot.storage.database import StorageError

if TYPE_CHECKING:
    from bot.chat.client import PenguinBot

log = logging.getLogger(__name__)

Options = ParamSpec("Options")
Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])
Command = app_commands.Command[Any, ..., None]
Interaction: TypeAlias = discord.Interaction["PenguinBot"]
Choices = list[app_commands.Choice[str]]

COMMANDS: list[Command] = []
ACTIONS: dict[str, Callable[..., Awaitable[None]]] = {}


def command(
    name: str, description: str, **options: str
) -> Callable[[Callable[Concatenate[InteractionRequest, Options], Awaitable[None]]], Command]:
    """A slash command, with a description for each of its options."""

    def register(
        handler: Callable[Concatenate[InteractionRequest, Options], Awaitable[None]],
    ) -> Command:
        @wraps(handler)
        async def callback(interaction: Interaction, /, *args: Any, **kwargs: Any) -> None:
            request = InteractionRequest(interaction)
            await request.bot.desk.serve(request, lambda: handler(request, *args, **kwargs))

        slash: Command = app_commands.Command(name=name, description=description, callback=callback)
        COMMANDS.append(app_commands.describe(**options)(slash))
        return slash

    return register


def completer(
    suggest: Callable[[Interaction, str], Awaitable[Choices]],
) -> Callable[[Interaction, str], Coroutine[Any, Any, Choices]]:
    """Autocomplete that always answers, and within Discord's limits."""

    async def complete(interaction: Interaction, typed: str) -> Choices:
        try:
            if interaction.client.desk.keystrokes.allows(interaction.user.id):
                return (await suggest(interaction, typed))[:25]
        except (Refusal, RuleError, StorageError):
            pass
        except Exception:
            log.exception("Autocomplete failed")
        return []

    return complete


def action(act: Act) -> Callable[[Handler], Handler]:
    """A button's handler. It takes the id's arguments, then a menu's choice or a box's text."""

    def register(handler: Handler) -> Handler:
        ACTIONS[act] = handler
        return handler

    return register


def _argument(word: str, annotation: Any) -> object:
    kind, *optional = get_args(annotation) or [annotation]
    if optional and not word:
        return None
    return word == "1" if kind is bool else kind(word)


def _entered(data: Any) -> Iterator[str]:
    """What was picked or typed, wherever in its components Discord has put it."""
    yield from data.get("values", [data["value"]] if "value" in data else [])
    for part in data.get("components", [data["component"]] if "component" in data else []):
        yield from _entered(part)


async def run_action(request: InteractionRequest, pressed_id: str) -> None:
    name, *words = pressed_id.split(":")
    if name not in ACTIONS:
        raise Refusal("I don't know that button. /board shows your game.")
    words += _entered(request.interaction.data)
    _, *parameters = inspect.signature(ACTIONS[name]).parameters.values()
    arguments = [
        _argument(word, parameter.annotation)
        for word, parameter in zip(words, parameters, strict=False)
    ]
    await ACTIONS[name](request, *arguments)
