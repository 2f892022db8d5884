"""Ratings that can't be farmed, that can be made again, and that outlast a deletion."""

import pytest

from bot.features.account.data import erase, forget_server
from bot.features.race import ratings, rebuilding
from bot.features.race.tables import Stage
from tests.features.acting import HERE, THERE
from tests.features.race.contesting import (
    DEAL,
    beat,
    contest_of,
    duel,
    field_of,
    invite,
    lobby,
    places,
    start_race,
    table,
    wait,
)
from tests.storage.played_in import rows


async def gain(services, contest_id):
    return (await field_of(services, contest_id))[0].rating_change


async def test_repeat_games_count_less_and_then_not_at_all(
    services, clock, adelie, gentoo, macaroni
):
    gains = [await gain(services, await beat(adelie, gentoo)) for _ in range(5)]
    assert gains[0] > 2 * gains[1] > 4 * gains[2] > 0
    assert gains[3:] == [None, None]
    assert await gain(services, await beat(adelie, macaroni)) > gains[1]
    clock.advance(days=8)
    assert await gain(services, await beat(adelie, gentoo)) > gains[1]
    assert not await table(services, THERE)


async def test_an_opponent_who_keeps_deleting_is_no_fresher(services, adelie, gentoo):
    weights = []
    for _ in range(4):
        weights.append((await field_of(services, await beat(adelie, gentoo)))[0].weight)
        await services.store.write(erase, gentoo.id)
    assert weights == [1, 0.5, 0.25, 0]


@pytest.mark.parametrize("deletes_first", [True, False])
async def test_deleting_is_resigning(services, adelie, gentoo, deletes_first):
    contest_id = await duel(adelie, gentoo)
    steps = [adelie.win, lambda: services.store.write(erase, gentoo.id)]
    for step in steps[::-1] if deletes_first else steps:
        await step()
    assert await places(services, contest_id) == {adelie.id: 1, None: 2}
    assert await table(services) == {adelie.id: 1053}
    stored = await rows(services.database)
    assert not [name for name in stored if any(gentoo.id in row for row in stored[name])]


async def test_deleting_closes_what_a_member_hosts_and_leaves_the_rest(
    services, adelie, gentoo, macaroni
):
    ids = await lobby(adelie, gentoo), await invite(gentoo, adelie), await lobby(macaroni, adelie)
    await services.store.write(erase, adelie.id)
    stages = [(await contest_of(services, one)).stage for one in ids]
    assert stages == [Stage.CALLED_OFF, Stage.DECLINED, Stage.WAITING]
    assert len(await field_of(services, ids[2])) == 1


async def test_ratings_are_made_again_from_results(services, adelie, gentoo, macaroni):
    write = services.store.write
    await beat(macaroni, gentoo)
    await start_race(adelie, gentoo, macaroni)
    for player in (gentoo, macaroni, adelie):
        await wait(services, seconds=5)
        await player.win()
    await write(erase, macaroni.id)
    before_last = await table(services)
    last = await beat(adelie, gentoo)
    whole = await table(services)

    await write(rebuilding.rebuild, HERE, [last])
    assert await table(services) == whole != before_last
    assert not await write(rebuilding.set_voided, THERE, last, adelie.id, True)
    assert await write(rebuilding.set_voided, HERE, last, adelie.id, True)
    assert await table(services) == before_last
    await write(rebuilding.set_voided, HERE, last, adelie.id, False)
    assert await table(services) == whole

    await write(ratings.start_afresh, HERE)
    await write(rebuilding.rebuild, HERE, [last])
    assert not await table(services)
    assert await gain(services, last)


async def test_a_server_that_removes_the_bot_leaves_an_ordinary_game(services, adelie, gentoo):
    await duel(adelie, gentoo)
    await services.database.write(forget_server, HERE)
    assert (await adelie.win()).title == f"Penguin #{DEAL}"
    assert not (await rows(services.database))["entrants"]
