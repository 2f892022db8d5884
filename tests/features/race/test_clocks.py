"""Who wins, and when: clocks and deadlines."""

import pytest

from bot.features.race import refusals, rules
from bot.features.race.tables import Outcome, Stage
from bot.games.delivery import BoardDelivered
from tests.features.acting import Player, race, snowflake
from tests.features.race.contesting import (
    begin,
    contest_of,
    duel,
    field_of,
    line,
    lobby,
    open_board,
    places,
    start_race,
    table,
    wait,
)


@pytest.mark.parametrize(("wasted", "second"), [(0, 1), (5, 2)])
async def test_fewest_moves_wins_and_equal_scores_draw(services, adelie, gentoo, wasted, second):
    contest_id = await duel(adelie, gentoo)
    await gentoo.win(wasted)
    await adelie.win()
    assert await places(services, contest_id) == {adelie.id: 1, gentoo.id: second}


async def test_a_win_beats_no_win_when_the_day_is_up(services, adelie, gentoo):
    contest_id = await duel(adelie, gentoo)
    await gentoo.win(wasted=9)
    assert not await wait(services, hours=23, minutes=59)
    assert len(await wait(services, minutes=1)) == 1
    assert await places(services, contest_id) == {gentoo.id: 1, adelie.id: 2}
    assert not (await adelie.game()).playing


async def test_a_clock_starts_with_its_board_or_after_a_minute(services, adelie, gentoo, macaroni):
    contest_id = await begin(adelie, await lobby(adelie, gentoo, macaroni))
    await open_board(adelie, contest_id)
    await wait(services, seconds=30)
    saved = await open_board(gentoo, contest_id)
    await wait(services, seconds=2)
    await services.store.write(rules.start_clock, BoardDelivered(saved.id))
    await wait(services, seconds=68)
    await open_board(macaroni, contest_id)
    await open_board(adelie, contest_id)  # again, which must not start her clock again
    for player in (adelie, gentoo, macaroni):
        await player.win()
    assert [one.tenths for one in await field_of(services, contest_id)] == [1000, 680, 400]
    assert await places(services, contest_id) == {macaroni.id: 1, gentoo.id: 2, adelie.id: 3}


async def test_at_time_up_cards_home_decide(services, adelie, gentoo, macaroni):
    away = Player(services, snowflake(4))
    contest_id = await start_race(adelie, gentoo, macaroni, minutes=3, absent=[away])
    await gentoo.play(*line()[:-1])
    await macaroni.play(*line()[:-1])
    await macaroni.resign()
    await wait(services, minutes=3)
    order = {gentoo.id: 1, adelie.id: 2, macaroni.id: 3, away.id: 4}
    assert await places(services, contest_id) == order
    with pytest.raises(refusals.NeverOpened):
        await open_board(away, contest_id)


async def test_a_move_just_after_the_bell_is_not_played(services, clock, adelie, gentoo):
    await start_race(adelie, gentoo, minutes=1)
    await wait(services, seconds=59)
    clock.advance(seconds=1.5)
    with pytest.raises(refusals.TimeUp):
        await adelie.win()
    assert not (await adelie.game()).game.log


async def test_nobody_waits_long_for_a_racer_who_never_came(services, adelie, gentoo):
    contest_id = await start_race(adelie, minutes=60, absent=[gentoo])
    await wait(services, seconds=20)
    await adelie.win()
    assert not await wait(services, seconds=39)
    assert await wait(services, seconds=1)
    assert (await field_of(services, contest_id))[1].outcome is Outcome.ABSENT


async def test_a_race_that_nobody_plays_ends_unrated(services, adelie, gentoo):
    contest_id = await begin(adelie, await lobby(adelie, gentoo))
    await wait(services, minutes=11)
    assert (await contest_of(services, contest_id)).stage is Stage.FINISHED
    assert not await table(services)


async def test_two_processes_end_it_once(services, second_process, adelie, gentoo):
    await duel(adelie, gentoo)
    await race(adelie.win(), Player(second_process, gentoo.id).resign())
    assert await table(services) == {adelie.id: 1053, gentoo.id: 947}
