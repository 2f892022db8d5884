import asyncio
from dataclasses import replace
from datetime import date, time
from zoneinfo import ZoneInfo

import pytest

from bot.engine.variants import PENGUIN
from bot.features.account.data import forget_server
from bot.features.daily import queries, servers
from bot.features.daily.challenges import open_in
from bot.features.daily.tables import Problem
from bot.features.daily_post import rules as post_rules
from bot.features.daily_post.rules import REFUSALS_BEFORE_PAUSE
from bot.features.daily_post.settings import NoChannel
from bot.storage.shards import Shards
from tests.features.acting import (
    CHANNEL,
    HERE,
    OTHER_CHANNEL,
    THERE,
    configure,
    owe_post,
    post_due,
    refuse_post,
    snowflake,
    utc,
)

MESSAGE = snowflake(5)


async def switch_on(services, guild_id=HERE, **settings):
    settings = {"channel_id": CHANNEL, "enabled": True, "opens_at": time(9), **settings}
    await configure(services, guild_id, **settings)


async def run_until(services, end):
    """Sleep from one due time to the next, as the bot does, and return each post and its time."""
    clock, posts = services.store.clock, []
    while (due := await services.database.read(servers.next_due, Shards())) and due <= utc(end):
        clock.now = max(clock.now, due)
        posts += [(post, clock.now) for post in await post_due(services)]
        assert await services.database.read(servers.next_due, Shards()) != due, (
            "a server stays due for ever"
        )
    clock.set(end)
    return posts


def when(posts):
    return [(post.day.day, f"{at:%d %H:%M}") for post, at in posts]


async def test_one_post_a_date_across_both_clock_changes(services, clock):
    """London skips 01:30 in spring and repeats it in autumn; Nuuk skips its last hour of a day."""
    nuuk = snowflake(1003)
    places = {
        HERE: ("Europe/London", time(1, 30)),
        THERE: ("Europe/London", time(9)),
        nuuk: ("America/Nuuk", time(23, 30)),
    }
    seen = {guild_id: [] for guild_id in places}
    for start, end in (("03-27 12:00", "03-30 12:00"), ("10-23 12:00", "10-26 12:00")):
        clock.set(f"2026-{start}")
        for guild_id, (zone, opens_at) in places.items():
            await switch_on(services, guild_id, zone=zone, opens_at=opens_at)
        await post_due(services)
        for post, at in await run_until(services, f"2026-{end}"):
            local = at.astimezone(ZoneInfo(places[post.guild_id][0]))
            seen[post.guild_id].append(f"{post.day.day}: {local:%H:%M%z}")
    assert seen[HERE] == [
        *("28: 01:30+0000", "29: 02:30+0100", "30: 01:30+0100"),
        *("24: 01:30+0100", "25: 01:30+0100", "26: 01:30+0000"),
    ]
    assert seen[THERE] == [
        *("28: 09:00+0000", "29: 09:00+0100", "30: 09:00+0100"),
        *("24: 09:00+0100", "25: 09:00+0000", "26: 09:00+0000"),
    ]
    assert seen[nuuk] == [
        *("28: 00:30-0100", "29: 23:30-0100"),
        *("23: 23:30-0100", "24: 23:30-0100", "25: 23:30-0200"),
    ]


async def test_no_change_of_settings_repeats_a_date(services, clock):
    changes = [
        ({"channel_id": OTHER_CHANNEL}, [(2, "02 12:00"), (3, "03 09:00")]),
        ({"opens_at": time(21)}, [(4, "04 21:00")]),
        ({"opens_at": time(6)}, [(5, "05 21:00")]),
        ({"zone": "Pacific/Kiritimati"}, [(6, "06 06:00")]),
        ({"zone": "Pacific/Honolulu"}, [(7, "07 16:00")]),
        ({"variant": "eight-off"}, [(8, "08 16:00")]),
    ]
    await switch_on(services)
    assert when(await run_until(services, "2026-03-02 12:00")) == [(2, "02 12:00")]
    for change, expected in changes:
        await configure(services, HERE, **change)
        posts = await run_until(services, f"2026-03-{expected[-1][1]}")
        assert when(posts) == expected, change
        assert posts[0][0].channel_id == OTHER_CHANNEL

    await configure(services, HERE, enabled=False)
    await configure(services, HERE, enabled=True)
    assert await post_due(services) == []


async def test_a_time_moved_into_the_past_waits_for_the_time_promised(services, clock):
    await switch_on(services, opens_at=time(21))
    await run_until(services, "2026-03-03 12:00")
    await configure(services, HERE, opens_at=time(9))
    assert when(await run_until(services, "2026-03-04 08:00")) == [(3, "03 21:00")]


async def test_a_change_of_game_waits_for_the_next_post(services, clock):
    await switch_on(services)
    await post_due(services)
    await configure(services, HERE, variant="bakers")
    assert await services.store.read(open_in, HERE) == (PENGUIN, date(2026, 3, 2))
    ((post, _at),) = await run_until(services, "2026-03-03 12:00")
    assert (await services.database.read(queries.challenge, post.challenge_id)).variant == "bakers"


async def test_after_downtime_only_today_is_posted(services, clock):
    await switch_on(services)
    await post_due(services)
    clock.set("2026-03-06 15:00")
    assert when(await run_until(services, "2026-03-06 23:00")) == [(6, "06 15:00")]
    clock.set("2026-03-09 08:00")  # before today's time: yesterday's is not sent an hour ahead
    assert when(await run_until(services, "2026-03-09 23:00")) == [(9, "09 09:00")]


async def test_two_processes_post_each_server_once(services, second_process, clock):
    guild_ids = [snowflake(number) for number in range(100, 106)]
    for guild_id in guild_ids:
        await switch_on(services, guild_id)
    for _ in range(2):
        hubs = (services, second_process) * 2
        owed = await asyncio.gather(*(owe_post(h, one) for one in guild_ids for h in hubs))
        posts = [post for post, _replaces in filter(None, owed)]
        assert sorted(post.guild_id for post in posts) == guild_ids
        assert len({post.challenge_id for post in posts}) == 1
        clock.advance(days=1)


async def test_each_process_sees_only_its_own_shards(services, clock):
    guild_ids = [snowflake(number << 22) for number in range(6)]
    for guild_id in guild_ids:
        await switch_on(services, guild_id)
    for ids in ([0], [1, 2]):
        expected = {guild_id for guild_id in guild_ids if (guild_id >> 22) % 3 in ids}
        assert set(await services.database.read(servers.due, clock(), Shards(3, ids))) == expected


async def test_a_late_word_on_another_try_cannot_undo_the_post(services):
    await switch_on(services)
    (post,), write = await post_due(services), services.store.write
    await write(
        post_rules.record_refusal, replace(post, message_id=None), Problem.CHANNEL_GONE, None
    )
    assert not await write(post_rules.record_sent, replace(post, message_id=MESSAGE))
    assert await write(post_rules.record_sent, post)
    assert await services.database.read(servers.post_on, HERE, post.day) == post
    assert (await services.database.read(servers.get, HERE)).problem is None


async def test_refusals_pause_one_server_and_no_other(services, clock):
    await switch_on(services)
    await switch_on(services, THERE)
    for _ in range(REFUSALS_BEFORE_PAUSE):
        await refuse_post(services, HERE, Problem.NOT_ALLOWED)
        assert [post.guild_id for post in await post_due(services)] == [THERE]
        clock.advance(days=1)
    assert await services.database.read(servers.due, clock(), Shards()) == [THERE]
    assert (await services.database.read(servers.get, HERE)).problem is Problem.NOT_ALLOWED

    await configure(services, HERE, channel_id=OTHER_CHANNEL)
    await refuse_post(services, HERE, Problem.CHANNEL_GONE)
    assert (await services.database.read(servers.get, HERE)).next_post_at is None


async def test_a_refusal_by_the_old_channel_does_not_hold_up_the_new_one(services):
    await switch_on(services)
    post, _replaces = await owe_post(services, HERE)
    await configure(services, HERE, channel_id=OTHER_CHANNEL)
    await services.store.write(post_rules.record_refusal, post, Problem.CHANNEL_GONE, None)
    assert [post.channel_id for post in await post_due(services)] == [OTHER_CHANNEL]


async def test_nothing_is_posted_without_a_channel_or_after_leaving(services):
    with pytest.raises(NoChannel):
        await configure(services, HERE, enabled=True)
    await switch_on(services)
    post, _replaces = await owe_post(services, HERE)
    await services.database.write(forget_server, HERE)
    await services.store.write(post_rules.record_sent, replace(post, message_id=MESSAGE))
    await services.store.write(post_rules.record_refusal, post, Problem.NOT_ALLOWED, None)
    assert await services.database.read(servers.post_on, HERE, post.day) is None
    assert await services.database.read(servers.next_due, Shards()) is None
    assert (await services.database.read(servers.get, HERE)).problem is None
