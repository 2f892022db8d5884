import asyncio

import aiohttp
import pytest
from discord import DiscordServerError, RateLimited

from tests.standin import Route, StandIn, until
from tests.standin.tiny_bot import PICTURE, picture


@pytest.fixture
async def post(discord):
    """Posts to a channel without discord.py, which would wait out every rate limit."""
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {discord.token}"}) as http:

        async def post(channel):
            url = f"{discord.api_url}/channels/{channel.id}/messages"
            async with http.post(url, json={"content": "Hello"}) as response:
                return response, await response.json()

        yield post


async def test_a_channel_takes_five_posts_in_five_seconds(discord, post, channel):
    remaining = [(await post(channel))[0].headers["X-RateLimit-Remaining"] for _ in range(5)]
    assert remaining == ["4", "3", "2", "1", "0"]
    discord.clock.now += 2
    response, body = await post(channel)
    assert (response.status, body["global"]) == (429, False)
    assert body["retry_after"] == pytest.approx(3, abs=0.01)
    assert (await post(discord.add_guild().general))[0].status == 200
    discord.clock.now += body["retry_after"]
    assert (await post(channel))[0].status == 200
    assert len(channel.messages) == 6


async def test_the_bot_has_fifty_requests_a_second_besides_interactions(
    discord, bot, post, ada, channel
):
    discord.clock.now += 1
    answers = [await post(discord.add_guild().general) for _ in range(51)]
    assert [response.status for response, _ in answers] == [200] * 50 + [429]
    assert answers[-1][1]["global"]
    assert "global rate limit" in discord.violations.pop()
    assert (await discord.slash(ada, channel, "where")).message
    discord.clock.now += 1
    assert (await post(channel))[0].status == 200


async def test_discord_py_retries_an_injected_429(discord, sender, channel):
    discord.faults.fail(Route.CREATE_MESSAGE, 429, retry_after=0.001, times=2)
    await sender.send("Hello")
    statuses = [request.status for request in discord.requests_to(Route.CREATE_MESSAGE)]
    assert statuses == [429, 429, 200]
    assert len(channel.messages) == 1


@pytest.mark.parametrize(("after", "posted"), [(False, 0), (True, 1)])
async def test_an_error_comes_before_or_after_the_effect(discord, sender, channel, after, posted):
    discord.faults.fail(Route.CREATE_MESSAGE, 503, after=after)
    with pytest.raises(DiscordServerError):
        await sender.send("Hello")
    assert len(channel.messages) == posted


async def test_a_rule_catches_only_what_it_asks_for(discord, sender):
    rule = discord.faults.delay(
        Route.CREATE_MESSAGE, 0, times=None, where=lambda request: request.upload_bytes
    )
    await sender.send("Text")
    await sender.send("Caught", file=picture())
    rule.cancel()
    await sender.send("Cancelled", file=picture())
    caught = [(request.body["content"], request.upload_bytes) for request in rule.hits]
    assert caught == [("Caught", len(PICTURE))]


async def test_a_slow_upload_misses_the_deadline_through_no_fault_of_the_bot(
    discord, bot, ada, channel, refused
):
    async def crawl(request):
        discord.clock.now += 4

    discord.faults.hook(Route.CALLBACK, crawl)
    discord.slash(ada, channel, "play")
    await refused((await bot.inbox.get()).response.send_message(file=picture()), 10062)
    assert discord.violations == []


async def test_a_broken_hook_is_reported(discord, post, channel):
    discord.faults.hook(Route.CREATE_MESSAGE, lambda request: 1 / 0)
    await post(channel)
    assert "ZeroDivisionError" in discord.violations.pop()


async def test_a_violation_fails_the_test_that_ignores_it():
    with pytest.raises(AssertionError, match="GET /api/v10/unheard-of"):
        async with StandIn() as discord, aiohttp.ClientSession() as http:
            await http.get(f"{discord.api_url}/unheard-of")


async def test_a_long_global_limit_counts_down_and_spares_interactions(
    discord, bot, post, ada, channel
):
    discord.faults.limit_globally(25)
    discord.clock.now += 5
    response, body = await post(channel)
    assert (response.status, body["global"]) == (429, True)
    assert body["retry_after"] == pytest.approx(20, abs=0.01)
    assert (await discord.slash(ada, channel, "where")).message
    discord.clock.now += body["retry_after"]
    assert (await post(channel))[0].status == 200


async def test_discord_py_sits_out_a_short_cap_on_old_edits_and_raises_a_long_one(
    discord, connect, channel
):
    sender = (await connect(max_ratelimit_timeout=30)).get_channel(channel.id)
    old, new = await sender.send("Old"), await sender.send("New")
    short = discord.faults.cap_edits(channel.messages[0], 0.001, times=1)
    await old.edit(content="Edited")
    assert [request.code for request in short.hits] == [30046]
    discord.faults.cap_edits(channel.messages[0], 600)
    await new.edit(content="Not capped")
    with pytest.raises(RateLimited):
        await old.edit(content="Refused")
    assert [message.text for message in channel.messages] == ["Edited", "Not capped"]


async def test_a_large_upload_on_a_slow_line_must_be_deferred(discord, bot, ada, channel, refused):
    discord.limits.upload_bytes_per_second = len(PICTURE) / 4
    discord.slash(ada, channel, "play")
    hasty = (await bot.inbox.get()).response.send_message(file=picture())
    await refused(hasty, 10062, violation="after 4.0 s")
    command = discord.slash(ada, channel, "play")
    asked = await bot.inbox.get()
    await asked.response.defer()
    await asked.followup.send(file=picture())
    assert (await command).message.attachments


async def test_a_reply_can_land_and_be_answered_with_502(discord, bot, ada, channel, refused):
    discord.faults.fail(Route.CALLBACK, 502, after=True)
    discord.slash(ada, channel, "play")
    await refused((await bot.inbox.get()).response.send_message("Landed"), 40060)
    assert [request.status for request in discord.requests_to(Route.CALLBACK)] == [502, 400]
    assert [message.text for message in channel.messages] == ["Landed"]


@pytest.mark.parametrize(("after", "landed"), [(False, []), (True, ["Slow"])])
async def test_a_reply_can_be_held_until_it_is_released(discord, sender, channel, after, landed):
    held = discord.faults.hold(Route.CREATE_MESSAGE, after=after)
    slow = asyncio.create_task(sender.send("Slow"))
    await until(lambda: held.hits)
    assert [message.text for message in channel.messages] == landed
    assert not slow.done()
    held.release()
    await slow
    assert [message.text for message in channel.messages] == ["Slow"]
