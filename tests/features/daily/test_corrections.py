"""The next post depends on the settings and on what members were promised, and on nothing else."""

from datetime import time
from itertools import count

import pytest

from bot.features.daily import calendar, servers
from tests.features.acting import CHANNEL, HERE, configure, post_due, utc

NINE = {"opens_at": time(9), "zone": "UTC"}
SLIPS = [
    *({"opens_at": time(hour)} for hour in (0, 8, 21, 23)),
    {"zone": "Pacific/Honolulu"},
    {"zone": "Pacific/Kiritimati"},
]


async def switch_on(services, guild_id=HERE, **settings):
    await configure(services, guild_id, channel_id=CHANNEL, enabled=True, **NINE | settings)
    await post_due(services)


async def change(services, guild_id=HERE, **settings):
    """The next post's time and date."""
    await configure(services, guild_id, **NINE | settings)
    await post_due(services)
    server = await services.database.read(servers.get, guild_id)
    return server.next_post_at, calendar.open_day(server, server.next_post_at)


@pytest.mark.parametrize("meant", [time(9), time(1), time(15)], ids=str)
async def test_a_slip_leaves_no_trace(services, clock, meant):
    direct, *others = guild_ids = range(HERE, HERE + 1 + len(SLIPS))
    for guild_id in guild_ids:
        await switch_on(services, guild_id)
    clock.advance(hours=1)
    for guild_id, slip in zip(others, SLIPS, strict=True):
        await change(services, guild_id, **slip)
    clock.advance(hours=3)
    expected = await change(services, direct, opens_at=meant)
    assert expected[0] == utc(f"2026-03-03 {max(meant, time(9))}")
    for guild_id in others:
        assert await change(services, guild_id, opens_at=meant) == expected


async def test_a_slip_in_the_first_setup_can_be_corrected(services, clock, adelie):
    guild_ids = count(HERE)
    for minutes, next_post in ((14, "09:00"), (15, "21:00")):
        await switch_on(services, guild_id := next(guild_ids), opens_at=time(21))
        await adelie.daily(guild_id)
        clock.advance(minutes=minutes)
        assert (await change(services, guild_id))[0] == utc(f"2026-03-03 {next_post}")


async def test_no_correction_closes_a_first_challenge_at_once(services):
    await switch_on(services)
    next_post, _day = await change(services, opens_at=time(0), zone="Pacific/Kiritimati")
    assert next_post >= utc("2026-03-03 09:00")


async def test_a_slip_across_the_hour_of_the_post_costs_no_day(services, clock, adelie):
    await switch_on(services)
    await adelie.win_daily()
    clock.set("2026-03-03 08:59")
    await change(services, opens_at=time(23))
    clock.set("2026-03-03 09:02")
    assert (await change(services))[0] == utc("2026-03-04 09:00")
    await adelie.win_daily()
    assert (await adelie.dailies()).streak.current == 2


async def test_a_challenge_that_has_run_on_is_not_taken_away(services, clock):
    await switch_on(services)
    clock.advance(hours=1)
    await change(services, opens_at=time(21))
    clock.set("2026-03-03 15:00")
    await change(services, opens_at=time(23))
    assert (await change(services))[0] == utc("2026-03-03 21:00")
