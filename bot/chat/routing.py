"""From a command, an action or a refusal to the method that handles it."""

import inspect
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar, get_args

import discord
from discord import app_commands

from bot.chat.dispatcher import Dispatcher
from bot.chat.layout import Panel, small
from bot.chat.permissions import bot_is_member
from bot.chat.requests import InteractionRequest, Request, asker_of
from bot.engine.errors import RuleError
from bot.games.actions import Action, Anyway, Cancel, Nothing
from bot.games.background import Background
from bot.games.refusals import Refusal, UnknownButton
from bot.games.throttle import Throttle
from bot.locales import _, speaking
from bot.storage.errors import StorageError

log = logging.getLogger(__name__)

Handler = Callable[..., Awaitable[Any]]
Dispatch = Callable[[Request, Action], Awaitable[None]]
Method = TypeVar("Method", bound=Handler)
Command = app_commands.Command[Any, ..., None]
Choices = dict[str, str]  # the value that each name stands for


class RunCommand(Action):
    """A slash command. It has no id, so a question about it keeps it in memory."""

    command: str
    options: dict[str, Any]


@dataclass(frozen=True, slots=True)
class _Slash:
    name: str
    description: str
    options: dict[str, str]
    for_managers: bool


@dataclass(frozen=True, slots=True)
class _Completion:
    command: str
    option: str


def _marked(route: object) -> Callable[[Method], Method]:
    def mark(method: Method) -> Method:
        vars(method)["route"] = route
        return method

    return mark


def command(
    name: str, description: str, /, *, for_managers: bool = False, **options: str
) -> Callable[[Method], Method]:
    """A slash command, with a description for each option."""
    return _marked(_Slash(name, description, options, for_managers))


def completes(command: str, option: str) -> Callable[[Method], Method]:
    """Autocomplete: the method takes the interaction and what has been typed."""
    return _marked(_Completion(command, option))


def handles(method: Method) -> Method:
    """The method takes a request, then the `Action` or `Refusal` that its annotation names."""
    return _marked(handles)(method)


def asks(method: Method) -> Method:
    """The method takes a request, a `Refusal` that consent would lift, and the refused `Action`."""
    return _marked(asks)(method)


def _annotations(handler: Handler) -> list[Any]:
    return [one.annotation for one in inspect.signature(handler).parameters.values()]


def _subjects(handler: Handler) -> tuple[Any, ...]:
    subject = _annotations(handler)[1]
    return get_args(subject) or (subject,)


def _offer(made: Command, for_managers: bool) -> None:
    """Set on each command, because a tree's defaults would be added to a manager's."""
    anywhere = not for_managers
    made.allowed_installs = app_commands.AppInstallationType(guild=True, user=anywhere)
    made.allowed_contexts = app_commands.AppCommandContext(
        guild=True, dm_channel=anywhere, private_channel=anywhere
    )
    made.guild_only = for_managers
    made.default_permissions = discord.Permissions(manage_guild=True) if for_managers else None


class Router:
    def __init__(self, dispatcher: Dispatcher, background: Background) -> None:
        self._dispatcher, self._background = dispatcher, background
        self.commands: dict[str, Command] = {}
        self._command_handlers: dict[str, Handler] = {}
        self._actions: dict[type, Handler] = {}
        self._need_discord: set[type] = set()
        self._questions: dict[type[Refusal], Handler] = {}
        self._keystrokes = Throttle(burst=50, per_second=10)
        self.add(self)

    def add(self, *owners: object) -> None:
        """Route to every marked method of these objects."""
        for owner in owners:
            for name, function in vars(type(owner)).items():
                match getattr(function, "route", None):
                    case _Slash() as slash:
                        self._add_command(slash, getattr(owner, name))
                    case _Completion(command, option):
                        complete = self._completer(getattr(owner, name))
                        self.commands[command].autocomplete(option)(complete)
                    case route if route is asks:
                        ask = getattr(owner, name)
                        self._questions |= dict.fromkeys(_subjects(ask), ask)
                    case route if route:
                        self._add_handler(getattr(owner, name))

    def _add_handler(self, handler: Handler) -> None:
        for kind in _subjects(handler):
            if issubclass(kind, Action):
                assert kind not in self._actions
                self._actions[kind] = handler
                if _annotations(handler)[0] is not Request:
                    self._need_discord.add(kind)
            elif issubclass(kind, Refusal):
                self._dispatcher.explainers[kind] = handler

    def _add_command(self, slash: _Slash, handler: Handler) -> None:
        @wraps(handler, assigned=())  # discord.py reads the options from the signature
        async def callback(interaction: discord.Interaction, /, **options: Any) -> None:
            run = RunCommand(slash.name, options)
            await self.serve(interaction, lambda request: self.dispatch(request, run))

        made: Command = app_commands.Command(
            name=slash.name, description=slash.description, callback=callback
        )
        self.commands[slash.name] = app_commands.describe(**slash.options)(made)
        self._command_handlers[slash.name] = handler
        _offer(made, slash.for_managers)
        if slash.for_managers:
            made.add_check(bot_is_member)

    def _completer(self, suggest: Handler) -> Callable[..., Any]:
        """Autocomplete that always answers, and within Discord's limits."""

        async def complete(
            interaction: discord.Interaction, typed: str
        ) -> list[app_commands.Choice[str]]:
            found: Choices = {}
            try:
                if self._keystrokes.allows(interaction.user.id):
                    languages = await self._dispatcher.languages.of(asker_of(interaction))
                    with speaking(languages[0]):
                        found = await suggest(interaction, typed)
            except (Refusal, RuleError, StorageError):
                pass
            except Exception:
                log.exception("Autocomplete failed")
            return [app_commands.Choice(name=name, value=found[name]) for name in list(found)[:25]]

        return complete

    async def serve(
        self,
        interaction: discord.Interaction,
        handle: Callable[[InteractionRequest], Awaitable[None]],
    ) -> None:
        request = InteractionRequest(interaction, self._background)
        await self._dispatcher.serve(request, handle)

    async def dispatch(self, request: Request, action: Action) -> None:
        """Do what a button does. If that needs consent, the question carries the action."""
        try:
            await self._actions[type(action)](request, action)
        except tuple(self._questions) as refusal:
            asked = request.action if isinstance(request.action, Anyway) else action
            await self._questions[type(refusal)](request, refusal, asked)

    def needs_discord(self, action: Action) -> bool:
        """Whether its handler takes only an interaction. The others work on the page too."""
        return type(action) in self._need_discord

    async def press(self, request: Request) -> None:
        if not request.action:
            raise UnknownButton
        await self.dispatch(request, request.action)

    @handles
    async def _run_command(self, request: Request, run: RunCommand) -> None:
        await self._command_handlers[run.command](request, **run.options)

    @handles
    async def _go_ahead(self, request: Request, action: Anyway) -> None:
        await self.dispatch(request, action.then)

    @handles
    async def _cancel(self, request: Request, action: Cancel) -> None:
        await request.update(Panel(small(_("Cancelled: nothing has changed."))))

    @handles
    async def _ignore(self, request: Request, action: Nothing) -> None:
        """The dispatcher acknowledges the tap."""
