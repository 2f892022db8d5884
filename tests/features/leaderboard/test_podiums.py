import asyncio
from datetime import date

import pytest

from bot.features.leaderboard import podiums
from tests.features.acting import CHANNEL, HERE, configure, post_due, snowflake
from tests.features.ranking import rank

pytestmark = pytest.mark.usefixtures("quick_challenges")


async def named(services, *processes):
    """The podiums of whatever is posted now."""
    made = await asyncio.gather(*map(post_due, (services, *processes)))
    read = services.database.read
    return [
        (podium.period, podium.variant, [row.value for row in podium.rows])
        for post in (post for posts in made for post in posts)
        for podium in await read(podiums.named_on, HERE, post.day)
    ]


async def test_each_podium_is_named_once_through_a_change_of_game(
    services, second_process, clock, adelie
):
    clock.set("2026-03-27 12:00")  # a Friday
    await configure(services, HERE, channel_id=CHANNEL, enabled=True)
    seen = {}
    for _ in range(7):
        if found := await named(services, second_process):
            seen[clock.now.day] = found
        await rank(services, adelie.id)
        if clock.now.day == 28:
            await configure(services, HERE, variant="freecell")
        clock.advance(days=1)
    assert seen == {30: [("week", "penguin", [200])], 1: [("month", "freecell", [300])]}


async def test_a_pause_only_delays_a_podium(services, clock, adelie):
    await configure(services, HERE, channel_id=CHANNEL, enabled=True)
    await post_due(services)
    await rank(services, adelie.id, extra=1)
    await configure(services, HERE, enabled=False)
    clock.advance(days=40)
    await configure(services, HERE, enabled=True)
    assert await named(services) == [("week", "penguin", [95]), ("month", "penguin", [95])]
    clock.advance(days=1)
    assert await named(services) == []


async def test_all_who_tie_win(services, clock, monkeypatch):
    monkeypatch.setattr(podiums, "_WINNERS_AT_ONCE", 3)
    await configure(services, HERE, channel_id=CHANNEL, enabled=True)
    await post_due(services)
    for number in range(7):
        await rank(services, snowflake(number), extra=number // 6)
    winners = await services.database.read(podiums.winners_of_week, HERE, clock.now.date())
    assert winners == set(map(snowflake, range(6)))
    (podium,) = await services.database.read(podiums.named_on, HERE, date(2026, 3, 9))
    assert podium.has_more
