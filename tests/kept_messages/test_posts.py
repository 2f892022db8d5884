"""A member's post that the keeper cannot reach just now."""

from tests.kept_messages.cases.daily import about_to_share_in_a_thread, win_daily
from tests.standin import Route


async def test_an_archived_thread_gets_no_second_result(bot):
    scene = await bot.new_scene()
    post, ending = await about_to_share_in_a_thread(scene)
    await scene.click(scene.bo, ending, "Share result")
    for locked in (False, True):
        bot.discord.archive(post.thread, locked=locked)
        assert "already posted" in (await scene.click(scene.bo, ending, "Share result")).text
    assert (len(post.thread.messages), scene.showing("🟩")) == (1, [])


async def test_a_refused_edit_does_not_lose_the_post(bot):
    scene = await bot.new_scene()
    await scene.click(scene.bo, ending := await win_daily(scene, scene.bo), "Share result")
    bot.discord.faults.fail(Route.EDIT_MESSAGE, 403, code=50001)
    assert "already posted" in (await scene.click(scene.bo, ending, "Share result")).text
    await (await scene.about_to_erase(scene.bo))().answered()
    await bot.settled()
    assert not scene.showing("🟩")
