import asyncio
from datetime import time, timedelta

import pytest

from bot.features.account.data import erase
from bot.features.reminders import rules as reminders
from bot.features.reminders.rules import ReminderDue
from tests.features.acting import CHANNEL, HERE, Player, configure, post_due, utc

pytestmark = pytest.mark.usefixtures("quick_challenges")


async def reminded(services, until, *processes):
    """When each reminder would go out, with the streak that it names."""
    clock, sent = services.store.clock, []
    while clock.now < utc(until):
        clock.advance(hours=1)
        await post_due(services)
        due = await services.database.read(reminders.earliest)
        if due and due[1] <= clock.now:
            everywhere = (services, *processes)
            await asyncio.gather(
                *(one.store.write(reminders.check_streak, due[0]) for one in everywhere)
            )
            if reminder := await services.store.read(reminders.due, due[0]):
                await services.store.write(reminders.record_sent, due[0], reminder)
                sent.append((f"{clock.now:%d %H:%M}", reminder.streak))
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
    await services.store.write(reminders.check_streak, adelie.id)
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


async def test_the_streak_dm_can_be_stopped_and_a_closed_one_is_explained(club):
    club.cy.accepts_dms, panels = False, []
    for user in (club.bo, club.cy):
        await Player(club.services, user.id).win_daily(club.guild.id)
        panels.append(await club.click(user, club.posts[0], "Remind me"))
        await club.click(user, panels[-1], "DM me")
    await club.pass_days(1)
    club.ahead += timedelta(hours=9)
    club.services.events.publish(ReminderDue())
    await club.idle()
    (dm,) = club.discord.dms_sent
    assert "to keep your streak of 1 day" in dm.notification
    assert "no DMs" in (await club.click(club.bo, dm, "Stop these reminders")).text
    assert "would not deliver" in (await club.click(club.cy, club.posts[0], "Remind me")).text
