"""A message that Discord took, though the bot was killed before it heard so."""

from datetime import timedelta

import pytest

from bot.chat.send_attempts import send_attempts
from tests.standin import Route, until


async def killed_after(scene, routes, act, **options):
    unheard = scene.discord.faults.hold(routes, after=True, **options)
    act()
    await until(lambda: unheard.hits)
    await scene.bot.kill()
    unheard.release()
    scene.bot.behind -= timedelta(minutes=3)
    await scene.bot.start()
    await scene.bot.settled()


async def attempts(bot):
    return await bot.services.database.read(lambda db: db.execute(send_attempts.select()).all())


@pytest.fixture
async def in_doubt(bot):
    """A server whose daily post went out, in a channel whose history the bot may not read."""
    scene = await bot.new_scene()
    scene.discord.deny_bot(scene.channel, "read_message_history")
    await killed_after(
        scene,
        Route.CREATE_MESSAGE,
        lambda: scene.discord.slash(scene.ada, scene.channel, "setup", channel=scene.channel),
    )
    return scene


async def test_trying_again_finds_the_daily_post_and_never_doubles_it(in_doubt):
    scene = in_doubt
    (post,) = scene.showing("Play")
    panel = await scene.slash(scene.ada, "setup")
    for _ in range(3):
        panel = await scene.click(scene.ada, panel, "Try again")
        assert "I was interrupted" in panel.text
        assert "is on" in panel.text
        assert scene.showing("Play") == [post]

    scene.discord.deny_bot(scene.channel)
    panel = await scene.click(scene.ada, panel, "Try again")
    assert "I was interrupted" not in panel.text
    assert scene.showing("Play") == [post]
    assert not await attempts(scene.bot)


async def test_another_channel_gets_the_daily_post(in_doubt):
    other = in_doubt.discord.add_channel(in_doubt.guild, "daily")
    panel = await in_doubt.slash(in_doubt.ada, "setup", channel=other)
    assert len(other.messages) == 1
    assert "I was interrupted" not in panel.text


async def test_the_next_days_post_ends_the_doubt(in_doubt):
    await in_doubt.bot.kill()
    in_doubt.bot.behind -= timedelta(days=1)
    await in_doubt.bot.start()
    await until(lambda: len(in_doubt.showing("Play")) == 2)
    await in_doubt.bot.settled()
    assert "I was interrupted" not in (await in_doubt.slash(in_doubt.ada, "setup")).text
    assert not await attempts(in_doubt.bot)


async def test_a_board_that_came_from_another_channel_is_not_passed_over(bot):
    scene = await bot.new_scene()
    discord, other = scene.discord, scene.discord.add_channel(scene.guild, "other")
    await discord.slash(scene.bo, other, "play", deal=1)
    await scene.slash(scene.bo, "daily")
    casual_board = other.messages[-1]
    await discord.click(scene.bo, casual_board, custom_id=casual_board.buttons[0]["custom_id"])
    offer = await discord.slash(scene.bo, scene.channel, "board")
    await bot.settled()

    await killed_after(
        scene,
        [Route.CALLBACK, Route.EDIT_ORIGINAL, Route.CREATE_FOLLOWUP],
        lambda: discord.click(scene.bo, offer.followups[-1], "Back to Penguin #1"),
        where=lambda request: request.upload_bytes,
    )

    assert scene.showing("Penguin #1")
    answer = await scene.slash(scene.bo, "move", move="1 to cell")
    assert "Which game" in answer.text
