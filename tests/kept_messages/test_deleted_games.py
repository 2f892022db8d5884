"""A button that names a game which is no longer stored."""

from bot.games.dealing import UNPLAYED_KEPT
from tests.kept_messages.cases.daily import win_daily


async def test_the_way_back_to_it_leaves_another_games_board_alone(bot):
    scene = await bot.new_scene()
    scene.channel = scene.discord.dm(scene.bo)
    await scene.slash(scene.bo, "play", deal=1)
    ending = await win_daily(scene, scene.bo)
    for deal in range(2, UNPLAYED_KEPT + 4):
        await scene.slash(scene.bo, "play", deal=deal)

    answer = await scene.click(scene.bo, ending, "Back to Penguin #1")

    assert answer.text == "That game has been deleted."
    assert "Won in" in ending.text
