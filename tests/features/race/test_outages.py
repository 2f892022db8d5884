"""Only the time for which the bot was away is given back, and a long outage unrates a race."""

from datetime import timedelta

import pytest

from bot.features.race import clocks, outages
from bot.features.race.panels import card_panel, result_panel, view_of
from bot.storage.shards import Shards
from tests.features.acting import HERE
from tests.features.race.contesting import (
    contest_of,
    duel,
    field_of,
    places,
    start_race,
    table,
    wait,
)

EVERY_SHARD = Shards()


async def heartbeat(services, shards=EVERY_SHARD):
    for race_id in await services.store.write(outages.record_heartbeat, shards):
        await services.store.write(clocks.check_deadlines, race_id)


async def stay_up(services, seconds, shards=EVERY_SHARD):
    for _ in range(seconds):
        services.store.clock.advance(seconds=1)
        await heartbeat(services, shards)


async def seconds_taken(services, contest_id):
    return [one.tenths and one.tenths / 10 for one in await field_of(services, contest_id)]


async def says_unrated(services, contest_id):
    view = await services.store.read(view_of, await contest_of(services, contest_id))
    shown = [(await panel(view).render()).view for panel in (card_panel, result_panel)]
    return ["an outage interrupted it" in str(one.to_components()) for one in shown]


@pytest.mark.parametrize("first_sign_of_life", ["heartbeat", "move"])
@pytest.mark.parametrize(("away", "rated"), [(1.9, True), (5, True), (14, True), (7200, False)])
async def test_the_slower_racer_gains_nothing_from_an_outage(
    services, clock, adelie, gentoo, away, rated, first_sign_of_life
):
    contest_id = await start_race(adelie, gentoo, minutes=2)
    await stay_up(services, 20)
    await gentoo.win()
    await stay_up(services, 27)  # with no move, so only heartbeats show that the bot is up
    clock.advance(seconds=away)
    if first_sign_of_life == "heartbeat":
        await heartbeat(services)
    await adelie.win()
    assert await seconds_taken(services, contest_id) == [pytest.approx(47, abs=2), 20]
    assert await places(services, contest_id) == {gentoo.id: 1, adelie.id: 2}
    assert bool(await table(services)) == rated
    assert await says_unrated(services, contest_id) == [not rated] * 2


async def test_short_outages_add_up(services, clock, adelie, gentoo):
    contest_id = await start_race(adelie, gentoo)
    for interrupted in (False, True):
        clock.advance(seconds=9)
        await stay_up(services, 3)
        assert (await contest_of(services, contest_id)).interrupted == interrupted


async def test_a_race_that_an_outage_outlasts_keeps_the_time_it_had_left(
    services, clock, adelie, gentoo
):
    await start_race(adelie, gentoo, minutes=2)
    await wait(services, seconds=80)
    clock.advance(hours=2)
    assert not await wait(services, seconds=38)
    assert await wait(services, seconds=2)


@pytest.mark.parametrize(("cut_off", "seconds"), [(True, 20), (False, 50)])
async def test_an_outage_stops_the_clocks_of_its_own_shard_only(
    services, adelie, gentoo, cut_off, seconds
):
    contest_id = await start_race(adelie, gentoo)
    await wait(services, seconds=20)
    own = (HERE >> 22) % 2
    await stay_up(services, 30, Shards(2, [1 - own if cut_off else own]))
    await adelie.win()
    assert (await seconds_taken(services, contest_id))[0] == pytest.approx(seconds, abs=2)


@pytest.mark.parametrize(("stopped_cleanly", "minutes"), [(True, 120), (False, 100)])
async def test_a_duel_gets_back_what_is_known_to_be_lost_and_stays_rated(
    services, clock, adelie, gentoo, stopped_cleanly, minutes
):
    contest_id = await duel(adelie, gentoo)
    due_at = (await contest_of(services, contest_id)).due_at
    await wait(services, minutes=10)
    if stopped_cleanly:
        await services.store.write(outages.record_start, Shards())
    clock.advance(hours=2)
    await adelie.win()
    await gentoo.resign()
    assert (await contest_of(services, contest_id)).due_at == due_at + timedelta(minutes=minutes)
    assert await table(services)
