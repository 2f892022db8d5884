"""Which post names a podium, and when a streak's reminder is due."""

import asyncio
from datetime import date, time

from bot.features.account.data import erase
from bot.features.daily import podiums
from bot.features.season import reminders
from tests.features.acting import CHANNEL, HERE, configure, post_due, snowflake, utc
from tests.features.season.ranking import rank


async def named(services, *processes):
    """The podiums of whatever is posted now."""
    claims = await asyncio.gather(*map(post_due, (services, *processes)))
    read = services.database.read
    return [
        (podium.period, podium.variant, [row.value for row in podium.rows])
        for claim in (claim for made in claims for claim in made)
        for podium in await read(podiums.named_on, HERE, claim.post.day)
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


async def reminded(services, until, *processes):
    """When each reminder would go out, with the streak that it names."""
    clock, sent = services.store.clock, []
    while clock.now < utc(until):
        clock.advance(hours=1)
        await post_due(services)
        due = await services.database.read(reminders.earliest)
        if due and due[1] <= clock.now:
            claims = (one.store.write(reminders.claim, due[0]) for one in (services, *processes))
            found = filter(None, await asyncio.gather(*claims))
            sent += [(f"{clock.now:%d %H:%M}", one.streak) for one in found]
    return sent


async def test_one_reminder_for_each_lapse_and_only_if_asked(
    services, second_process, adelie, gentoo
):
    await configure(services, HERE, channel_id=CHANNEL, enabled=True, opens_at=time(9))
    await post_due(services)
    await services.store.write(reminders.ask, adelie.id)
    for player in (adelie, gentoo):
        await player.win_daily()
    assert await reminded(services, "2026-03-03 12:00") == []
    await adelie.win_daily()
    assert await reminded(services, "2026-03-05 07:00", second_process) == [("05 06:00", 2)]
    await services.store.write(reminders.stop, adelie.id)
    await services.store.write(reminders.ask, adelie.id)
    assert await reminded(services, "2026-03-06 12:00") == []
    assert await services.database.read(reminders.earliest) is None


async def test_no_reminder_when_nothing_can_be_lost_or_saved(services, adelie, gentoo):
    await configure(services, HERE, channel_id=CHANNEL, enabled=True)
    await post_due(services)
    for player in (adelie, gentoo):
        await player.win_daily()
        await services.store.write(reminders.ask, player.id)
    await services.store.write(erase, gentoo.id)
    await configure(services, HERE, enabled=False)
    assert await reminded(services, "2026-03-04 01:00") == []
    await configure(services, HERE, enabled=True)
    await post_due(services)
    await adelie.daily()
    await adelie.resign()
    assert await reminded(services, "2026-03-05 01:00") == []


async def test_a_reminder_follows_a_corrected_time(services, clock, adelie):
    await configure(services, HERE, channel_id=CHANNEL, enabled=True, opens_at=time(9))
    await post_due(services)
    clock.advance(hours=1)
    await adelie.win_daily()
    await configure(services, HERE, opens_at=time(21))
    await services.store.write(reminders.ask, adelie.id)
    await services.store.write(reminders.claim, adelie.id)
    await configure(services, HERE, opens_at=time(9))
    assert await reminded(services, "2026-03-04 09:00") == [("04 06:00", 1)]


async def test_the_closing_time_in_a_reminder_is_kept(services, clock, adelie):
    await configure(services, HERE, channel_id=CHANNEL, enabled=True, opens_at=time(9))
    await post_due(services)
    await services.store.write(reminders.ask, adelie.id)
    await adelie.win_daily()
    await reminded(services, "2026-03-03 12:00")
    await configure(services, HERE, opens_at=time(11))
    assert await reminded(services, "2026-03-04 08:00") == [("04 08:00", 1)]
    server = await configure(services, HERE, opens_at=time(9))
    assert server.held_until == utc("2026-03-04 11:00")
