"""Leaderboards and streaks."""

from datetime import date

import pytest

from bot.engine.variants import PENGUIN, VARIANTS
from bot.features.daily import results, standings
from bot.features.daily.periods import Period
from bot.features.daily.results import PAGE_SIZE
from bot.features.daily.tables import Attempt, Problem
from tests.features.acting import (
    CHANNEL,
    HERE,
    THERE,
    configure,
    leaderboard,
    post_due,
    refuse_post,
    snowflake,
)


async def switch_on(services, guild_id):
    await configure(services, guild_id, channel_id=CHANNEL, enabled=True)


async def test_pages_share_places_across_their_edges(services, clock):
    today = clock.now.date()
    challenge = await services.challenges.on_day(PENGUIN, today)
    extra_moves = [0] * 2 + [1] * 5 + [2] * 15 + [3, 4, 4]
    expected = [1] * 2 + [3] * 5 + [8] * 15 + [23, 24, 24]

    def enter_all(tx):
        for number, extra in enumerate(extra_moves):
            user_id = snowflake(number)
            standings.enter(tx.db, HERE, challenge.id, user_id)
            attempt = Attempt(user_id, challenge.id, finished=True, score=challenge.par + extra)
            results.count_on(tx, HERE, challenge, attempt)
        standings.enter(tx.db, HERE, challenge.id, snowflake(99))  # still playing

    await services.store.write(enter_all)
    for period in Period:
        ask = (HERE, PENGUIN, period, today)
        pages = [await leaderboard(services, *ask, n, snowflake(22)) for n in range(4)]
        rows = [row for page in pages for row in page.rows]
        assert [len(page.rows) for page in pages] == [PAGE_SIZE, PAGE_SIZE, 5, 0]
        assert [row.place for row in rows] == expected
        assert len({row.user_id for row in rows}) == len(expected)
        assert {(page.players, page.own.place) for page in pages} == {(25, 23)}
        assert (await leaderboard(services, *ask, 0, snowflake(99))).own is None
        for elsewhere in ((THERE, PENGUIN), (HERE, VARIANTS["bakers"])):
            assert (await leaderboard(services, *elsewhere, period, today)).players == 0
    await switch_on(services, HERE)
    await post_due(services)
    recap = await services.database.read(results.recap, HERE, date(2026, 3, 3))
    assert ([row.place for row in recap.podium], recap.players) == (expected[:7], 25)


def test_every_win_earns_points_and_hints_earn_fewer_than_any_other():
    clean = [results.points(score, 25, hinted=False) for score in range(20, 2001)]
    hinted = [results.points(score, 25, hinted=True) for score in range(20, 2001)]
    assert clean == sorted(clean, reverse=True)
    assert 0 < min(hinted) <= max(hinted) < min(clean)


@pytest.mark.parametrize(
    ("period", "first", "last"),
    [(Period.WEEK, "2026-12-28", "2027-01-03"), (Period.MONTH, "2028-02-01", "2028-02-29")],
)
def test_a_period_holds_exactly_its_days(period, first, last):
    start, end = (date.fromisoformat(day).toordinal() for day in (first, last))
    key = period.key(date.fromordinal(start))
    near = range(start - 800, end + 800)
    assert [n for n in near if period.key(date.fromordinal(n)) == key] == [*range(start, end + 1)]


async def test_the_group_streak_ends_on_a_post_that_nobody_solves(services, clock, adelie):
    await switch_on(services, HERE)
    streaks = []
    for outcome in ("won", "won", "resigned", "won", "refused", "won"):
        if outcome == "refused":
            await refuse_post(services, HERE, Problem.NOT_ALLOWED)
        else:
            await post_due(services)
            await adelie.daily()
            await (adelie.win() if outcome == "won" else adelie.resign())
        clock.advance(days=1)
        streaks.append(
            (await services.database.read(results.recap, HERE, clock.now.date())).group_streak
        )
    assert streaks == [1, 2, 0, 1, 1, 2]
    assert (await adelie.dailies()).streak == (2, 2)


async def test_a_streak_lasts_until_the_next_challenge_closes_unwon(services, clock, adelie):
    await switch_on(services, HERE)
    await post_due(services)
    await adelie.win_daily()
    for expected in ((1, 1), (0, 1)):
        clock.advance(days=1)
        await post_due(services)
        assert (await adelie.dailies()).streak == expected


async def test_joining_a_server_does_not_make_its_old_posts_missed(services, clock, adelie):
    for guild_id in (HERE, THERE):
        await switch_on(services, guild_id)
    for day in range(3):
        if day == 1:
            await refuse_post(services, HERE, Problem.NOT_ALLOWED)
        await post_due(services)
        if day != 1:
            await adelie.win_daily(HERE)
        clock.advance(days=1)
    await adelie.daily(THERE)
    assert (await adelie.dailies()).streak == (2, 2)


async def test_outside_servers_a_day_is_missed_only_if_it_was_offered(
    services, clock, adelie, gentoo
):
    for player in (adelie, None, adelie, gentoo, adelie):
        clock.advance(days=1)
        if player:
            await player.win_daily(None)
    assert (await adelie.dailies()).streak == (1, 2)
