"""Roles, reminders, the daily post and shared results."""

from functools import partial

from discord import Object

from bot.features.reminders import rules as reminders
from tests.kept_messages.cases.common import (
    EDIT,
    REMOVE,
    SEND,
    Case,
    case,
    click,
    slash,
    winning_moves,
)
from tests.standin import Route


async def win_daily(scene, user):
    await scene.slash(user, "daily")
    return await scene.slash(user, "move", move=winning_moves())


async def about_to_choose_champion(scene):
    role, discord = scene.discord.add_role(scene.guild, "Champion"), scene.discord
    discord.join(scene.ada, scene.guild, discord.add_role(scene.guild, "Staff", "manage_roles"))
    discord.grant_bot(scene.guild, "manage_roles")
    async with scene.earlier(days=7):
        await scene.slash(scene.ada, "setup", channel=scene.channel)
        await win_daily(scene, scene.bo)
    setup = await scene.slash(scene.ada, "setup", channel=scene.channel)
    more = await scene.click(scene.ada, setup, "More settings")
    return role, partial(discord.select_role, scene.ada, more, role)


@case
async def champions_role(scene):
    role, choose = await about_to_choose_champion(scene)
    return Case((Route.ADD_ROLE,), choose, lambda: role in scene.guild.roles_of[scene.bo])


@case
async def champions_role_after_erasure(scene):
    role, choose = await about_to_choose_champion(scene)
    await choose()
    erase = await scene.about_to_erase(scene.bo)
    return Case((Route.REMOVE_ROLE,), erase, lambda: role not in scene.guild.roles_of[scene.bo])


async def streak_at_stake(scene, routes):
    async with scene.earlier(days=1):
        await win_daily(scene, scene.bo)
    ask = partial(scene.bot.services.store.write, reminders.ask, scene.bo.id)
    dm = scene.discord.dm(scene.bo)
    return Case(
        routes, ask, lambda: ["your streak" in one.text for one in dm.messages] == [True], 1
    )


@case
async def reminder(scene):
    await scene.bot.app.bot.create_dm(Object(scene.bo.id))  # or it would queue behind the next
    return await streak_at_stake(scene, SEND)


@case
async def reminders_channel(scene):
    return await streak_at_stake(scene, (Route.OPEN_DM,))


@case
async def daily_post(scene):
    setup = slash(scene, scene.ada, "setup", channel=scene.channel)
    return Case(SEND, setup, lambda: scene.showing("Play"), sends=1)


@case
async def daily_post_in_another_channel(scene):
    await scene.slash(scene.ada, "setup", channel=scene.channel)
    other = scene.discord.add_channel(scene.guild, "daily")
    move = slash(scene, scene.ada, "setup", channel=other)
    return Case(SEND, move, lambda: other.messages and not scene.showing("Play"), sends=1)


@case
async def daily_post_after_erasure(scene):
    await scene.slash(scene.ada, "setup", channel=scene.channel)
    await win_daily(scene, scene.bo)
    (post,) = scene.showing("Play")
    return Case(EDIT, await scene.about_to_erase(scene.bo), lambda: "Bo" not in post.text, 0, post)


@case
async def shared_result(scene):
    share = click(scene, scene.bo, await win_daily(scene, scene.bo), "Share result")
    return Case(SEND, share, lambda: len(scene.showing("🟩")) == 1, sends=1)


async def about_to_share_in_a_thread(scene):
    setup = await scene.slash(scene.ada, "setup", channel=scene.channel)
    more = await scene.click(scene.ada, setup, "More settings")
    await scene.click(scene.ada, more, "Gather them in a thread")
    return scene.showing("Play")[0], await win_daily(scene, scene.bo)


@case
async def result_in_an_archived_thread_after_erasure(scene):
    post, ending = await about_to_share_in_a_thread(scene)
    await scene.click(scene.bo, ending, "Share result")
    scene.discord.archive(post.thread)
    erase = await scene.about_to_erase(scene.bo)
    return Case((Route.EDIT_CHANNEL,), erase, lambda: not post.thread.messages)


@case
async def result_in_a_dm(scene):
    scene.channel = scene.discord.dm(scene.bo)
    return await shared_result(scene)


@case
async def shared_result_after_erasure(scene):
    await (await shared_result(scene)).act().answered()
    await scene.bot.settled()
    (shared,) = scene.showing("🟩")
    return Case(REMOVE, await scene.about_to_erase(scene.bo), lambda: shared.deleted, 0, shared)
