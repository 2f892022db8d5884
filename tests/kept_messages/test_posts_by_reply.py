"""A member's post where the app is installed only for a member, so that only tokens reach it."""

import asyncio
from datetime import timedelta

import pytest

from tests.kept_messages.cases.daily import win_daily
from tests.kept_messages.cases.posts import WITHDRAWN
from tests.kept_messages.scene import Scene
from tests.standin import Route
from tests.standin.faults import ConnectionDropped


@pytest.fixture
def scene(bot):
    scene = Scene(bot)
    scene.guild = bot.discord.add_guild(has_bot=False)
    scene.channel = scene.guild.general
    return scene


async def tap_beat(scene, ending):
    label = next(label for label in ending.labels if label.startswith("Beat my"))
    return await scene.click(scene.ada, ending, label)


async def casual_win(scene):
    await scene.slash(scene.ada, "play", deal=1, private=True)
    await scene.player(scene.ada).win()
    return await scene.slash(scene.ada, "history")


def expire_tokens(scene):
    scene.discord.expire_tokens()
    scene.bot.behind -= timedelta(minutes=15)


async def test_each_tap_of_play_renews_the_token_that_keeps_the_tally(scene):
    history = await casual_win(scene)
    answers = await asyncio.gather(tap_beat(scene, history), tap_beat(scene, history))
    (card,) = (one for one in answers if "already posted" not in one.text)
    assert scene.showing("🏁") == [card]

    expire_tokens(scene)
    await scene.click(scene.bo, card, "Play")
    await scene.player(scene.bo).win()
    await scene.bot.settled()
    assert "won by 1" in card.text
    assert not [one for one in scene.discord.requests if one.status in (401, 403)]

    expire_tokens(scene)
    await (await scene.about_to_erase(scene.bo))().answered()
    await scene.bot.settled()
    await scene.click(scene.ada, card, "Play")
    assert "won by" not in card.text

    expire_tokens(scene)
    await (await scene.about_to_erase(scene.ada))().answered()
    await scene.bot.settled()
    await scene.click(scene.bo, card, "Play")
    assert (card.text, card.labels) == (WITHDRAWN, [])


async def test_a_card_that_is_forced_to_be_private_says_so(scene):
    scene.guild.allows_external_apps = False
    assert "Only you can see that" in (await tap_beat(scene, await casual_win(scene))).text
    assert not scene.showing("🏁")


async def test_a_card_is_posted_again_only_if_it_is_known_to_be_gone(scene):
    history = await casual_win(scene)
    scene.discord.delete_message(await tap_beat(scene, history))
    card = await tap_beat(scene, history)
    expire_tokens(scene)
    assert "already posted" in (await tap_beat(scene, history)).text
    assert scene.showing("🏁") == [card]


async def test_a_result_whose_answer_was_lost_is_found_or_withdrawn_at_a_tap(scene):
    def drop(request):
        raise ConnectionDropped

    for member in (scene.ada, scene.bo):
        ending = await win_daily(scene, member)
        scene.discord.faults.hook(Route.CALLBACK, drop, after=True)
        await scene.click(member, ending, "Share result")
    adas, bos = scene.showing("Play it too")
    await scene.click(scene.bo, adas, "Play it too")
    for member in (scene.ada, scene.bo):
        await (await scene.about_to_erase(member))().answered()
    await scene.click(scene.ada, bos, "Play it too")
    assert (adas.deleted, bos.text) == (True, WITHDRAWN)
