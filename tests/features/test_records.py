"""Leaderboards, streaks and statistics."""

from datetime import date

import pytest

from bot.engine.game import Setup
from bot.engine.variants import PENGUIN, VARIANTS
from bot.services import results
from bot.services.leaderboards import PAGE_SIZE
from bot.services.results import Period
from bot.storage import standings
from tests.features.acting import CHANNEL, HERE, THERE, post_due, snowflake


async def switch_on(services, guild_id):
    await services.posting.configure(guild_id, channel_id=CHANNEL, enabled=True)


async def test_pages_share_places_across_their_edges(services, clock):
    today = clock.now.date()
    challenge = await services.challenges.on_day(PENGUIN, today)
    extra_moves = [0] * 2 + [1] * 5 + [2] * 15 + [3, 4, 4]
    expected = [1] * 2 + [3] * 5 + [8] * 15 + [23, 24, 24]
    async with services.database.write() as db:
        for number, extra in enumerate(extra_moves):
            user_id = snowflake(number)
            await standings.enter(db, HERE, challenge.id, user_id)
            await results.count_on(db, HERE, challenge, user_id, challenge.par + extra, False)
        await standings.enter(db, HERE, challenge.id, snowflake(99))  # still playing

    for period in Period:
        ask = (HERE, PENGUIN, period, today)
        pages = [await services.leaderboards.page(*ask, n, snowflake(22)) for n in range(4)]
        rows = [row for page in pages for row in page.rows]
        assert [len(page.rows) for page in pages] == [PAGE_SIZE, PAGE_SIZE, 5, 0]
        assert [row.place for row in rows] == expected
        assert len({row.user_id for row in rows}) == len(expected)
        assert {(page.players, page.own.place) for page in pages} == {(25, 23)}
        assert (await services.leaderboards.page(*ask, 0, snowflake(99))).own is None
        for elsewhere in ((THERE, PENGUIN), (HERE, VARIANTS["bakers"])):
            assert (await services.leaderboards.page(*elsewhere, period, today)).players == 0
    await switch_on(services, HERE)
    await post_due(services)
    recap = await services.leaderboards.recap(HERE, date(2026, 3, 3))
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
            await services.posting.refused(await services.posting.claim(HERE), "No access.")
        else:
            await post_due(services)
            await adelie.daily()
            await (adelie.win() if outcome == "won" else adelie.resign())
        clock.advance(days=1)
        streaks.append((await services.leaderboards.recap(HERE, clock.now.date())).group_streak)
    assert streaks == [1, 2, 0, 1, 1, 2]
    assert (await services.stats.dailies(adelie.id, PENGUIN)).streak == (2, 2)


async def test_a_streak_lasts_until_the_next_challenge_closes_unwon(services, clock, adelie):
    await switch_on(services, HERE)
    await post_due(services)
    await adelie.win_daily()
    for expected in ((1, 1), (0, 1)):
        clock.advance(days=1)
        await post_due(services)
        assert (await services.stats.dailies(adelie.id, PENGUIN)).streak == expected


async def test_joining_a_server_does_not_make_its_old_posts_missed(services, clock, adelie):
    for guild_id in (HERE, THERE):
        await switch_on(services, guild_id)
    for day in range(3):
        if day == 1:
            await services.posting.refused(await services.posting.claim(HERE), "No access.")
        await post_due(services)
        if day != 1:
            await adelie.win_daily(HERE)
        clock.advance(days=1)
    await adelie.daily(THERE)
    assert (await services.stats.dailies(adelie.id, PENGUIN)).streak == (2, 2)


async def test_outside_servers_a_day_is_missed_only_if_it_was_offered(
    services, clock, adelie, gentoo
):
    for player in (adelie, None, adelie, gentoo, adelie):
        clock.advance(days=1)
        if player:
            await player.win_daily(None)
    assert (await services.stats.dailies(adelie.id, PENGUIN)).streak == (1, 2)


async def test_each_deal_counts_once_and_only_real_games_count(services, adelie):
    async def record(variant=PENGUIN):
        stats = await services.stats.of(adelie.id, variant)
        return stats.games, stats.wins, stats.over_par

    for wasted in (2, 0):
        await services.dealer.find_par(await adelie.start(deal=1))
        await adelie.win(wasted)
    assert await record() == (1, 1, [2])

    await adelie.start(deal=2)
    await adelie.type("1 to cell")
    await adelie.resign()
    assert await record() == (2, 1, [2])
    await services.dealer.find_par(await adelie.start(deal=2))
    await adelie.win()
    assert await record() == (2, 2, [2, 0])

    await adelie.start(deal=3)  # never touched
    await adelie.start(deal=1126)  # unwinnable
    await adelie.type("1 to cell")
    await adelie.resign()
    await services.dealer.practise(adelie.id, Setup(PENGUIN, 4), None)
    await adelie.win()
    await adelie.start(deal=5, together=True)
    await adelie.win()
    await adelie.start(variant=VARIANTS["eight-off"], deal=1)
    await adelie.win()
    assert await record() == (2, 2, [2, 0])
    assert await record(VARIANTS["eight-off"]) == (1, 1, [])
