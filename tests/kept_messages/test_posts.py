"""A member's post that the keeper cannot reach just now."""

from tests.kept_messages.cases.daily import about_to_share_in_a_thread, win_daily
from tests.kept_messages.cases.posts import WITHDRAWN, shared_puzzle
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


async def test_a_result_is_posted_again_once_its_thread_is_deleted(bot):
    scene = await bot.new_scene()
    post, ending = await about_to_share_in_a_thread(scene)
    await scene.click(scene.bo, ending, "Share result")
    bot.discord.delete_channel(post.thread)
    await scene.click(scene.bo, ending, "Share result")
    assert len(scene.showing("🟩")) == 1


async def test_the_thread_is_named_after_its_post_whoever_shares_first(bot):
    scene = await bot.new_scene()
    post, _ending = await about_to_share_in_a_thread(scene)
    await scene.slash(scene.ada, "daily", game="eight-off")
    await scene.player(scene.ada).win()
    await scene.click(scene.ada, await scene.slash(scene.ada, "board"), "Share result")
    assert post.thread.name.startswith("Penguin Daily")


async def test_a_puzzle_that_outlasts_a_deletion_is_withdrawn_at_a_tap(bot):
    scene = await bot.new_scene()
    post = await shared_puzzle(scene)
    bot.discord.faults.fail(Route.DELETE_MESSAGE, 403, code=50001)
    await (await scene.about_to_erase(scene.bo))().answered()
    await bot.settled()
    await scene.click(scene.ada, post, "Try it in private")
    assert (post.text, post.labels) == (WITHDRAWN, [])
