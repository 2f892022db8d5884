"""Subcommands, and one member's requests taking turns."""

import asyncio
from types import SimpleNamespace

import discord
from discord import app_commands

from bot.chat.background import Background
from bot.chat.dispatcher import Dispatcher
from bot.chat.layout import Panel
from bot.chat.requests import Request
from bot.chat.routing import Router, command, completes, group
from bot.metrics import Metrics
from tests.chat.reading import text


class Silent(Request):
    def __init__(self):
        super().__init__(SimpleNamespace(id=1, display_name="Adélie"), None, 2)

    async def send(self, panel, *, private=True):
        raise AssertionError("nothing should be refused")


def dispatching():
    background = Background(metrics := Metrics())
    return Dispatcher(background, metrics), background


async def test_a_move_does_not_wait_for_its_members_searches():
    (dispatcher, _), found, moved = dispatching(), asyncio.Event(), asyncio.Event()

    async def move(request):
        moved.set()

    handlers = [lambda request: found.wait()] * 3 + [move]
    serving = asyncio.gather(*(dispatcher.serve(Silent(), handle) for handle in handlers))
    await asyncio.wait_for(moved.wait(), 10)
    found.set()
    await serving


@group("colony", "Look after the colony", for_managers=True)
class Colony:
    @command("colony feed", "Feed a bird", bird="Which bird")
    async def feed(self, request: Request, bird: str) -> None:
        await request.send(Panel(f"{bird} is fed"))

    @completes("colony feed", "bird")
    async def names(self, interaction, typed):
        return {"Gentoo": "Gentoo"}


async def test_a_subcommand_is_synced_in_its_group():
    router = Router(*dispatching())
    router.add(Colony())
    tree = app_commands.CommandTree(discord.Client(intents=discord.Intents.default()))
    synced = router.commands["colony"].to_dict(tree)
    assert synced["description"] == "Look after the colony"
    assert (synced["contexts"], synced["integration_types"]) == ([0], [0])
    assert synced["default_member_permissions"] == discord.Permissions(manage_guild=True).value
    (feed,) = synced["options"]
    assert (feed["name"], feed["options"][0]["autocomplete"]) == ("feed", True)


async def test_a_subcommand_reaches_its_handler(world, adelie):
    router = Router(world.app.dispatcher, world.app.services.background)
    router.add(Colony())
    world.bot.tree.add_command(router.commands["colony"])
    await world.bot.tree.sync()
    assert text(await adelie.slash("colony feed", bird="Gentoo")) == "Gentoo is fed"
