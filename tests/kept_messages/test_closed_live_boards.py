"""A live board that has stopped moving still names its player."""

import pytest


@pytest.mark.parametrize("end", ["won", "stopped"])
async def test_deleting_ones_data_takes_it_down(bot, end):
    scene = await bot.new_scene()
    await scene.slash(scene.bo, "play", deal=1, private=True)
    shown = await scene.slash(scene.bo, "share")
    if end == "won":
        await scene.player(scene.bo).win()
    else:
        await scene.click(scene.bo, shown, "Stop showing")
    erase = await scene.about_to_erase(scene.bo)
    assert scene.channel.messages

    await erase()
    await bot.settled()

    assert not scene.channel.messages


async def shared_in_a_thread(scene):
    await scene.slash(scene.bo, "play", deal=1, private=True)
    thread = scene.discord.add_thread(scene.channel, "Gallery")
    await scene.discord.slash(scene.bo, thread, "share")
    await scene.bot.settled()
    return thread


async def test_a_move_takes_it_out_of_an_archived_thread(bot):
    scene = await bot.new_scene()
    bot.discord.archive(thread := await shared_in_a_thread(scene))
    await scene.slash(scene.bo, "move", move="3 to cell")
    assert not thread.messages


async def test_one_that_outlasts_a_deletion_goes_at_a_tap(bot):
    scene = await bot.new_scene()
    bot.discord.archive(thread := await shared_in_a_thread(scene), locked=True)
    await (await scene.about_to_erase(scene.bo))().answered()
    await bot.settled()
    (live,) = thread.messages
    bot.discord.unarchive(thread)
    await scene.click(scene.ada, live, "Analysis")
    assert (live.text, live.labels, live.attachments) == ("That game has been deleted.", [], [])
