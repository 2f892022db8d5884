"""Keeping Discord's list of commands the same as ours."""

import hashlib
import json
import logging
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import discord
from discord import app_commands

from bot import locales
from bot.storage import notes
from bot.storage.database import Database

log = logging.getLogger(__name__)

Tree = app_commands.CommandTree[Any]


class SyncRefused(Exception):
    def __init__(self, error: discord.HTTPException) -> None:
        reason = " ".join(error.text.split()).rstrip(".")
        super().__init__(f"Discord refused the commands ({error.status}, {error.code}): {reason}.")
        self.may_pass = isinstance(error, discord.DiscordServerError)


def _definitions(tree: Tree) -> list[dict[str, Any]]:
    return [command.to_dict(tree) for command in tree.get_commands()]


def _outlines(entries: Iterable[Mapping[str, Any]]) -> dict[str, object]:
    """Names, descriptions and options: Discord hands the rest back in a form of its own."""
    return {one["name"]: (one["description"], _outlines(one.get("options", ()))) for one in entries}


def out_of_step(tree: Tree, synced: Sequence[app_commands.AppCommand]) -> list[str]:
    """The names of the slash commands that Discord lacks, has in another form or should drop."""
    slash = (one.to_dict() for one in synced if one.type is discord.AppCommandType.chat_input)
    ours, theirs = _outlines(_definitions(tree)), _outlines(slash)
    return sorted(name for name in ours | theirs if ours.get(name) != theirs.get(name))


def _digest(definitions: list[dict[str, Any]]) -> str:
    """Of the English and the catalogues, so that nothing is translated unless it is to be sent."""
    digest = hashlib.sha256(json.dumps(definitions, sort_keys=True).encode())
    for catalogue in sorted(locales.FOLDER.glob("*.po")):
        digest.update(catalogue.read_bytes())
    return digest.hexdigest()


async def sync_commands(tree: Tree, database: Database) -> None:
    """Only if ours have changed, or another program with the same token has changed Discord's."""
    definitions = _definitions(tree)
    digest = _digest(definitions)
    name = f"commands of {tree.client.application_id}"
    try:
        unchanged = await database.read(notes.get, name) == digest
        if unchanged and not out_of_step(tree, await tree.fetch_commands()):
            return
        await tree.sync()
    except discord.HTTPException as error:
        raise SyncRefused(error) from error
    await database.write(notes.save, name, digest)
    log.info("Synced %d commands", len(definitions))
