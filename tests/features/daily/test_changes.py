"""No change of settings cuts a challenge short, and no draw keeps a member waiting."""

import asyncio
import json
from datetime import date, time, timedelta
from itertools import permutations

import pytest

from bot.engine.variants import PENGUIN
from bot.features.daily import calendar, queries, results, servers
from bot.features.daily.ahead import DAYS_AHEAD, draw_ahead
from bot.features.daily.challenges import open_in
from bot.features.daily.ending import ranked_ending
from bot.features.daily.periods import Period
from bot.features.daily.tables import Problem, Server
from bot.games.refusals import GameInProgress
from tests.features.acting import (
    CHANNEL,
    HERE,
    OTHER_CHANNEL,
    THERE,
    configure,
    leaderboard,
    post_due,
    refuse_post,
    utc,
)

MONDAY = date(2026, 3, 2)
CHANGES = {"zone": "Pacific/Kiritimati"}, {"opens_at": time(1)}, {"variant": "bakers"}
OFF, ON = {"enabled": False}, {"enabled": True}


async def ending(services, saved):
    return await services.store.read(ranked_ending, saved)


async def test_no_order_of_changes_ends_the_challenge_early(services, clock):
    for guild_id, changes in enumerate(permutations([*CHANGES[:2], OFF, ON]), HERE):
        await configure(services, guild_id, channel_id=CHANNEL, enabled=True, opens_at=time(9))
        await post_due(services)
        clock.advance(minutes=15)
        for change in (*changes, CHANGES[2], ON):
            server = await configure(services, guild_id, **change)
            assert await post_due(services) == []
            assert calendar.next_opening(server, clock.now) >= utc("2026-03-03 09:00")
        assert calendar.open_day(server, utc("2026-03-03 08:59")) == MONDAY
        assert await services.store.read(open_in, guild_id) == (PENGUIN, MONDAY)


async def test_a_first_setup_lets_those_playing_by_utc_finish(services, clock, adelie):
    await adelie.daily()
    await configure(
        services, HERE, channel_id=CHANNEL, enabled=True, zone="Pacific/Auckland", variant="bakers"
    )
    (post,) = await post_due(services)
    assert post.challenge_id == (await adelie.game()).mode.challenge.id
    clock.set("2026-03-02 23:59")
    assert await post_due(services) == []
    await adelie.win()
    assert (await leaderboard(services, HERE, PENGUIN, Period.TODAY, MONDAY)).players == 1
    clock.advance(minutes=1)
    variant, day = await services.store.read(open_in, HERE)
    assert (variant.id, day) == ("bakers", MONDAY + timedelta(1))


async def test_a_held_challenge_is_still_guarded(services, clock):
    await configure(services, HERE, channel_id=CHANNEL, enabled=True, opens_at=time(9))
    await post_due(services)
    clock.advance(hours=1)
    await configure(services, HERE, opens_at=time(0))
    clock.set("2026-03-03 08:59")
    assert await services.store.read(results.is_open, MONDAY)
    clock.advance(minutes=1)
    assert not await services.store.read(results.is_open, MONDAY)


def test_no_challenge_is_left_only_an_hour():
    promised = utc("2026-03-03 23:00")
    assert calendar.handover(Server(HERE), MONDAY, promised) == utc("2026-03-04 00:00")


async def test_a_post_stays_if_its_new_channel_refuses_it(services):
    await configure(services, HERE, channel_id=CHANNEL, enabled=True)
    await post_due(services)
    before = await services.database.read(servers.post_on, HERE, MONDAY)
    await configure(services, HERE, channel_id=OTHER_CHANNEL)
    await refuse_post(services, HERE, Problem.NOT_ALLOWED)
    after = await services.database.read(servers.post_on, HERE, MONDAY)
    assert (after.channel_id, after.message_id) == (CHANNEL, before.message_id)


async def test_a_win_after_the_cut_off_offers_nothing(services, clock, adelie, gentoo):
    await configure(services, HERE, zone="Asia/Tokyo")
    await gentoo.daily(THERE)
    for player in (adelie, gentoo):
        await player.daily(HERE)
    clock.set("2026-03-02 15:00")
    late = await ending(services, await adelie.win())
    assert "had closed" in late.lines[0]
    assert not late.onward
    assert (await adelie.dailies()).streak.current == 0
    assert "in time elsewhere" in (await ending(services, await gentoo.win())).lines[0]
    assert "Place 1 of 1" in (await ending(services, await gentoo.daily(THERE))).lines[0]


async def test_practice_is_resumed_and_another_date_asks_first(adelie):
    day = MONDAY - timedelta(7)
    first = await adelie.daily(day=day)
    await adelie.type("1 to cell")
    await adelie.start(deal=1)
    assert (await adelie.daily(day=day)).id == first.id == (await adelie.game()).id
    with pytest.raises(GameInProgress):
        await adelie.daily(day=day + timedelta(1))


async def test_challenges_are_drawn_ahead_and_stay_secret(services, adelie):
    await configure(services, HERE, channel_id=CHANNEL, enabled=True)
    await draw_ahead(services.store, services.challenges)
    last = MONDAY + timedelta(DAYS_AHEAD)
    coming = await services.database.read(queries.challenge_on, PENGUIN.id, last)
    assert (await adelie.start(deal=coming.deal)).playing
    export = (await adelie.export())[1]
    assert [game["deal"] for game in json.loads(export)["games"]] == [coming.deal]
    assert str(last).encode() not in export


async def test_a_member_does_not_wait_for_a_draw_in_the_background(services, adelie, monkeypatch):
    run, queued, turn = services.searches.run, asyncio.Event(), asyncio.Event()

    async def background_last(work, user_id, **options):
        if user_id is None:
            queued.set()
            await turn.wait()
        return await run(work, user_id, **options)

    monkeypatch.setattr(services.searches, "run", background_last)
    drawing = asyncio.create_task(services.challenges.on_day(PENGUIN, MONDAY))
    await queued.wait()
    saved = await asyncio.wait_for(adelie.daily(), 60)
    turn.set()
    assert (await drawing).id == saved.mode.challenge.id
