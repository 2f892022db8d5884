"""Voiding, excluding and starting afresh leave every standing equal to a recount."""

import asyncio
import json
from collections import Counter
from datetime import date
from random import Random

import pytest

from bot.engine.variants import PENGUIN
from bot.features.account.data import erase, forget_server
from bot.features.daily import queries as daily_queries
from bot.features.daily import results, sharing
from bot.features.daily.ending import ranked_ending
from bot.features.daily.periods import Period
from bot.features.daily.tables import attempts
from bot.features.moderation import queries, rules
from bot.features.moderation.queries import Source
from bot.features.race import ratings, rebuilding
from bot.features.race.best_scores import best_score
from tests.features.acting import HERE, THERE, leaderboard, shortest_moves, snowflake
from tests.features.race.contesting import beat, table
from tests.features.ranking import rank
from tests.storage.played_in import rows


async def points(services, period, day, guild_id=HERE):
    page = await leaderboard(services, guild_id, PENGUIN, period, day)
    assert page.players == len(page.rows)
    return {row.user_id: row.value for row in page.rows}


async def results_of(services, player):
    return (await services.database.read(queries.record_of, HERE, player.id)).results


async def test_standings_equal_a_recount_whatever_is_done(services, clock):
    random, write = Random(14), services.store.write
    users, won, voided, excluded = [snowflake(n) for n in range(4)], {}, set(), set()
    clock.set("2026-03-28 12:00")
    fresh = date(2026, 3, 31)
    for _ in range(6):
        day = clock.now.date()
        for user_id in users:
            extra, hinted = random.randrange(4), random.random() < 0.3
            challenge_id = await rank(services, user_id, extra, hinted=hinted)
            won[user_id, challenge_id] = day, results.points(extra, 0, hinted)
            if day == fresh and user_id == users[1]:
                await write(rules.start_afresh, HERE, Source.DAILY)
        for _ in range(6):
            result, on = random.choice(list(won)), random.random() < 0.5
            await write(rules.set_voided, HERE, result[0], Source.DAILY, result[1], on)
            (voided.add if on else voided.discard)(result)
        user_id, on = random.choice(users), random.random() < 0.5
        await write(rules.set_excluded, HERE, user_id, on)
        (excluded.add if on else excluded.discard)(user_id)

        for asked in {day for day, _ in won.values()}:
            for period in Period:
                first, last = period.span(asked)
                recount = Counter()
                for result, (when, earned) in won.items():
                    same_table = period is not Period.ALL or (when < fresh) == (asked < fresh)
                    stands = result not in voided and result[0] not in excluded
                    if first <= when <= last and same_table and stands:
                        recount[result[0]] += earned
                found = await points(services, period, asked)
                assert found.keys() == recount.keys()
                assert period is Period.TODAY or found == recount
        clock.advance(days=1)
    assert voided


async def test_a_void_is_one_servers_and_stays(services, second_process, clock, adelie):
    saved, today = await adelie.win_daily(HERE, hinted=True), clock.now.date()
    await adelie.daily(THERE)
    before = await leaderboard(services, HERE, PENGUIN, Period.TODAY, today)
    which = HERE, adelie.id, Source.DAILY, saved.mode.challenge.id
    both = services, second_process
    await asyncio.gather(*(one.store.write(rules.set_voided, *which, True) for one in both))
    await adelie.daily(HERE)
    assert not await points(services, Period.ALL, today)
    assert await points(services, Period.ALL, today, THERE) == {adelie.id: 10}
    assert "voided" in (await services.store.read(ranked_ending, saved)).lines[0]
    with pytest.raises(sharing.NotCounted):
        await services.store.read(sharing.streak_to_share, saved, HERE)
    with pytest.raises(rules.NoSuchResult):
        await services.store.write(rules.set_voided, snowflake(9), *which[1:], True)
    await asyncio.gather(*(one.store.write(rules.set_voided, *which, False) for one in both))
    assert await leaderboard(services, HERE, PENGUIN, Period.TODAY, today) == before
    assert await points(services, Period.ALL, today) == {adelie.id: 10}


async def test_how_a_result_was_made(services, clock, adelie, gentoo):
    first, *rest = shortest_moves((await adelie.daily()).game.position)
    await adelie.play(first)
    clock.advance(seconds=75)
    await adelie.play(*rest)
    clock.advance(days=1)
    await beat(adelie, gentoo)
    duel, daily = await results_of(services, adelie)
    assert (duel.source, duel.inputs, daily.seconds, daily.inputs) == (Source.CONTEST, 1, 75, 2)

    await services.store.write(erase, adelie.id)
    bare = await services.database.read(daily_queries.attempt, daily.id, adelie.id)
    assert (bare.opened_at, bare.seconds, bare.inputs) == (None, None, None)


async def test_a_game_from_the_first_format_has_no_duration(services, adelie):
    await adelie.daily()
    await services.database.write(lambda db: db.execute(attempts.update().values(opened_at=None)))
    await adelie.win()
    assert [(one.seconds, one.inputs) for one in await results_of(services, adelie)] == [(None, 1)]


async def test_ratings_follow_an_exclusion_that_deleting_does_not_end(
    services, clock, adelie, gentoo, macaroni
):
    write = services.store.write
    await beat(gentoo, macaroni)
    without = await table(services)
    await beat(adelie, gentoo)
    whole = await table(services)
    for excluded, expected in ((True, without), (False, whole), (True, without)):
        await write(rules.set_excluded, HERE, adelie.id, excluded)
        assert await table(services) == expected
    await beat(adelie, macaroni)
    assert await table(services) == without

    await write(erase, adelie.id)
    await write(rebuilding.rebuild, HERE, [1])
    assert await table(services) == without
    saved = await adelie.win_daily()
    assert not await points(services, Period.WEEK, clock.now.date())
    assert "excluded" in (await services.store.read(ranked_ending, saved)).lines[0]
    assert json.loads((await adelie.export())[1])["exclusions"]
    await services.database.write(forget_server, HERE)
    assert not (await rows(services.database))["exclusions"]


async def test_the_score_to_beat_follows(services, adelie, gentoo):
    await adelie.start(deal=1, seen_in=HERE)
    won, playing = await adelie.win(), await gentoo.start(deal=1, seen_in=HERE)
    for excluded, best in ((True, None), (False, won.game.score)):
        await services.store.write(rules.set_excluded, HERE, adelie.id, excluded)
        assert await services.store.read(best_score, playing) == best


async def test_closed_ratings_stay_readable(services, adelie, gentoo):
    write, closed = services.store.write, []
    for winner, loser in ((adelie, gentoo), (gentoo, adelie)):
        contest_id = await beat(winner, loser)
        closed.append(await table(services))
        await write(rules.start_afresh, HERE, Source.CONTEST)
    with pytest.raises(rules.AlreadyFresh):
        await write(rules.start_afresh, HERE, Source.CONTEST)
    with pytest.raises(rules.NoSuchResult):
        await write(rules.set_voided, HERE, adelie.id, Source.CONTEST, contest_id, True)
    for era, expected in enumerate(closed, 1):
        page = await services.database.read(ratings.past_page, HERE, era, range(10), None)
        assert {row.user_id: row.value for row in page.rows} == expected
