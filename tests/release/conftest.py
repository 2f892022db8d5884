"""The real bot, just upgraded from the first release, in the servers that its database knows."""

import pytest
import simcord

from bot.settings import Settings
from tests.chat.conftest import World, adelie, gentoo, macaroni
from tests.release import databases, frozen
from tests.release.members import Member, with_id

__all__ = ["adelie", "gentoo", "macaroni"]


@pytest.fixture
def url(sqlite_url):
    return sqlite_url


def _furnish(world):
    env = world.env
    users = []
    for name, user_id in frozen.USERS.items():
        with with_id(env, user_id):
            users.append(env.create_user(name))
    here = env.create_guild("Here", id=frozen.HERE, owner=users[0])
    there = env.create_guild("There", id=frozen.THERE, owner=users[0])
    with with_id(env, frozen.PINGED_ROLE):
        here.create_role("Puzzlers", mentionable=True)
    with with_id(env, frozen.GENERAL):
        world.general = here.create_text_channel("general")
    with with_id(env, frozen.LOUNGE):
        world.lounge = here.create_text_channel("lounge")
    with with_id(env, frozen.TOKYO):
        world.tokyo = there.create_text_channel("tokyo")
    world.members = [Member(world, here.add_member(user), world.general) for user in users]
    world.abroad = Member(world, there.add_member(users[0]), world.tokyo)


@pytest.fixture
async def world(url):
    databases.restore(url)
    world = World(Settings(database_url=url))
    world.env = env = simcord.Env(world.new_bot(), settle_timeout=30)
    env.backend.advance_clock((frozen.NOW - env.now()).total_seconds())
    _furnish(world)
    await env.start()
    await env.settle()
    yield world
    try:
        for bot in world.bots:
            await bot.services.close()
    finally:
        await env.shutdown()
    assert not world.errors()
    assert not env.errors
