"""Slash commands typed as plain text, such as `/play game:FreeCell deal:1` or `/move 3 to cell`."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress

from discord import AppCommandOptionType as OptionType
from discord import InteractionType

from bot.cli.demo.model import CHAMPION, DAILY, MEMBERS, Channel, Interaction, Json, Member
from bot.cli.demo.server import Server

_VALUES: dict[int, Json] = {
    OptionType.boolean.value: {"True": True, "False": False},
    OptionType.user.value: {member.name: str(member.id) for member in MEMBERS.values()},
    OptionType.channel.value: {DAILY.name: str(DAILY.id)},
    OptionType.role.value: {CHAMPION.name: str(CHAMPION.id)},
}


class Unreadable(Exception):
    """Discord would not have sent this. The message tells the visitor why."""


def _plain(words: str) -> str:
    """Without case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", words))).casefold()


def _beginning(typed: str, names: Iterable[str]) -> list[str]:
    return [name for name in names if _plain(name).startswith(_plain(typed))]


def _meant(typed: str, names: Iterable[str]) -> str | None:
    """The whole of a name, or the start of only one."""
    found = _beginning(typed, names) if _plain(typed) else []
    exact = (name for name in found if _plain(name) == _plain(typed))
    return found[0] if len(found) == 1 else next(exact, None)


def _commands(server: Server, member: Member) -> dict[str, Json]:
    return {
        command["name"]: command
        for command in server.commands
        if not int(command.get("default_member_permissions") or 0) & ~member.permissions.value
    }


def _values(option: Json) -> Json:
    """By name. Empty where anything can be typed."""
    choices = {choice["name"]: choice["value"] for choice in option.get("choices", ())}
    return choices or _VALUES.get(option["type"], {})


def _entry(option: Json, typed: str) -> Json:
    value: object = typed
    if values := _values(option):
        if not (name := _meant(typed, values)):
            raise Unreadable(f"{option['name']} must be one of: {', '.join(values)}.")
        value = values[name]
    elif option["type"] == OptionType.integer.value:
        least, most = option.get("min_value", 0), option.get("max_value", 2**53)
        if not (typed.isdecimal() and least <= int(typed) <= most):
            raise Unreadable(f"{option['name']} must be a number from {least:,} to {most:,}.")
        value = int(typed)
    return {"name": option["name"], "type": option["type"], "value": value}


class _Typed:
    def __init__(self, server: Server, member: Member, text: str) -> None:
        word, _, rest = text.removeprefix("/").partition(" ")
        commands = _commands(server, member)
        if not (name := _meant(word, commands)):
            raise Unreadable(f"{member.name} has no command /{word}. Type / to see them all.")
        self._command = commands[name]
        self.options: dict[str, Json] = {one["name"]: one for one in self._command["options"]}
        bare, *pairs = (
            re.split(rf"(?ai)\b({'|'.join(self.options)})\b:", rest) if self.options else [rest]
        )
        self.given = {
            key.lower(): one.strip() for key, one in zip(pairs[::2], pairs[1::2], strict=True)
        }
        self.bare = bare.strip()

    def unused(self) -> list[Json]:
        return [option for name, option in self.options.items() if name not in self.given]

    def entries(self) -> list[Json]:
        entries = [_entry(self.options[name], typed) for name, typed in self.given.items() if typed]
        if self.bare:
            entries.append(self._entry_for_bare())
        named = {entry["name"] for entry in entries}
        for name, option in self.options.items():
            if option["required"] and name not in named:
                raise Unreadable(f"/{self._command['name']} needs a {name}.")
        return entries

    def _entry_for_bare(self) -> Json:
        """A value with no name is for the first option that takes it. Free text comes last."""
        refusals = []
        for option in sorted(self.unused(), key=lambda one: not _values(one)):
            try:
                return _entry(option, self.bare)
            except Unreadable as refusal:
                refusals.append(refusal)
        if len(refusals) == 1:
            raise refusals[0]
        names = ", ".join(f"{name}:…" for name in self.options) or "no options."
        raise Unreadable(f"/{self._command['name']} cannot use “{self.bare}”. It takes {names}")

    def data(self, entries: list[Json]) -> Json:
        return {key: self._command[key] for key in ("id", "name", "type")} | {"options": entries}


def run(server: Server, member: Member, text: str, channel: Channel = DAILY) -> Interaction:
    typed = _Typed(server, member, text)
    data = typed.data(typed.entries())
    return server.interact(member, InteractionType.application_command, data, channel)


async def suggest(server: Server, member: Member, text: str) -> list[Json]:
    """Ways to go on: each has a label, a detail, and the whole text that choosing it gives."""
    if " " not in text:
        commands = _commands(server, member)
        return [
            {"label": f"/{name}", "detail": commands[name]["description"], "text": f"/{name} "}
            for name in _beginning(text.removeprefix("/"), sorted(commands))
        ]
    with suppress(Unreadable):
        typed = _Typed(server, member, text)
        return await _suggest_values(server, member, text, typed) or _suggest_options(text, typed)
    return []


def _suggest_options(text: str, typed: _Typed) -> list[Json]:
    before, _, begun = text.rpartition(" ")
    return [
        {"label": one["name"], "detail": one["description"], "text": f"{before} {one['name']}:"}
        for one in typed.unused()
        if one["name"].startswith(begun) and not (typed.bare and one["required"])
    ]


async def _suggest_values(server: Server, member: Member, text: str, typed: _Typed) -> list[Json]:
    required = [(one["name"], typed.bare) for one in typed.unused() if one["required"]]
    if not (begun_options := [*required, *typed.given.items()]):
        return []
    name, begun = begun_options[-1]
    option = typed.options[name]
    if option.get("autocomplete"):
        focused = {"name": name, "type": option["type"], "value": begun, "focused": True}
        asked = server.interact(member, InteractionType.autocomplete, typed.data([focused]))
        await asked.answered.wait()
        offers = {choice["name"]: choice["value"] for choice in asked.choices}
    else:
        offers = {label: label for label in _beginning(begun, _values(option))}
    before = text.rstrip().removesuffix(begun) if begun else text
    return [
        {"label": label, "detail": "", "text": f"{before}{value} "}
        for label, value in offers.items()
        if value != begun
    ]
