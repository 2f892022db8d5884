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
