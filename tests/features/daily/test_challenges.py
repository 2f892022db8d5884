"""One challenge a date, one ranked attempt each, and no way round the spoiler gate."""

import asyncio
import json
from datetime import date, time, timedelta
from types import SimpleNamespace

import pytest

from bot.engine.game import Game
from bot.engine.variants import PENGUIN, VARIANTS
from bot.features.daily import challenges, queries
from bot.features.daily.challenges import open_in
from bot.features.daily.commands import DailyCommands
from bot.features.daily.modes import (
    DailyPractice,
    DealIsAChallenge,
    NotYetOpen,
    RankedDaily,
    Spoiler,
    give_up_ranking,
    solution_of,
    waive_ranking_or_refuse,
)
from bot.features.daily.periods import Period
from bot.features.play.hints import HintHasACost, NotKnownLost
from bot.features.study.practice import admit_and_mark_hinted
from bot.features.watch import rules
from bot.games.admission import Sealed
from bot.games.dealing import CASUAL_DEALS
from bot.solver import search
from bot.solver.difficulty import rate
from bot.solver.results import Difficulty
from tests.features.acting import (
    CHANNEL,
    HERE,
    THERE,
    Player,
    configure,
    forget_closed,
    leaderboard,
    post_due,
)

MONDAY = date(2026, 3, 2)


async def allow_spoiler(services, challenge_id, user_id):
    challenge = await services.database.read(queries.challenge, challenge_id)
    await services.store.write(waive_ranking_or_refuse, challenge, user_id)


async def scores(services, guild_id=HERE, period=Period.TODAY):
    page = await leaderboard(services, guild_id, PENGUIN, period, MONDAY)
    return {row.user_id: row.value for row in page.rows}


async def test_a_week_of_challenges_climbs_and_is_proved(services):
    week = [await services.challenges.on_day(PENGUIN, MONDAY + timedelta(n)) for n in range(7)]
    levels = [list(Difficulty).index(rate(PENGUIN, one.deal)) for one in week]
    assert levels == sorted(levels)
    assert set(levels) == set(range(len(Difficulty)))
    for challenge in week:
        win = solution_of(challenge)
        assert win.position.won
        assert challenge.par_proved
        assert challenge.par == win.score == search.shortest(win.setup.start()).score
        assert challenge.deal not in CASUAL_DEALS
    assert await services.challenges.on_day(PENGUIN, MONDAY) == week[0]


def test_the_source_does_not_tell_a_coming_deal():
    assert len({challenges._choose(PENGUIN, MONDAY)[0] for _ in range(3)}) == 3


async def test_two_processes_open_one_attempt_at_one_challenge(services, second_process, adelie):
    twin = Player(second_process, adelie.id)
    opened = await asyncio.gather(adelie.daily(HERE), twin.daily(THERE), twin.daily(None))
    assert len({saved.id for saved in opened}) == 1
    won = await adelie.win()
    await asyncio.gather(adelie.daily(HERE), twin.daily(HERE))
    for guild_id in (HERE, THERE):
        assert await scores(services, guild_id) == {adelie.id: won.game.score}
        assert await scores(services, guild_id, Period.ALL) == {adelie.id: 100}
    other_game = await adelie.daily(variant=VARIANTS["eight-off"])
    assert other_game.playing
    assert other_game.mode.challenge.id != won.mode.challenge.id


async def test_undo_and_restart_take_nothing_off_and_resigning_is_final(services, adelie, gentoo):
    par = (await adelie.daily()).par.moves
    await adelie.type("1 to cell, 2 to cell")
    await adelie.change(lambda game: game.undo().redo().restart())
    await adelie.win()
    await gentoo.daily()
    await gentoo.resign()
    assert not (await gentoo.daily()).playing
    assert await scores(services) == {adelie.id: par + 2}  # one undo was a free slip


async def test_a_win_counts_only_where_the_date_is_still_open(services, clock, adelie, gentoo):
    await configure(services, HERE, zone="Asia/Tokyo")
    for player in (adelie, gentoo):
        await player.daily(HERE)
        await player.daily(THERE)
    clock.set("2026-03-02 23:59")
    await adelie.win()
    clock.set("2026-03-03 00:00")
    assert (await gentoo.daily(THERE, day=MONDAY)).mode.name == RankedDaily.name
    await gentoo.win()
    assert await scores(services, HERE) == {}
    assert list(await scores(services, THERE)) == [adelie.id]
    assert (await gentoo.dailies()).won == set()


async def test_past_dates_are_practice_and_coming_ones_are_refused(services, clock, adelie):
    clock.advance(days=5)
    practice = await adelie.daily(day=MONDAY)
    assert practice.mode.name == DailyPractice.name
    assert str(practice.game.setup.deal) not in practice.title
    await adelie.win()
    assert await scores(services, period=Period.ALL) == {}
    tomorrow = clock.now.date() + timedelta(1)
    commands = DailyCommands(None, services.store, None, services.challenges, None, None, None)
    request = SimpleNamespace(guild_id=HERE, user_id=adelie.id)
    for day in (tomorrow, date(2024, 12, 31)):
        with pytest.raises(NotYetOpen):
            await commands.daily(request, str(day))
        assert not await services.database.read(queries.challenge_on, PENGUIN.id, day)
    with pytest.raises(NotYetOpen):  # by a button, once a server in an early zone has drawn it
        await adelie.daily(day=tomorrow)


async def test_no_help_comes_before_the_warning(services, adelie):
    saved = await adelie.daily()
    await adelie.type("1 to cell")
    with pytest.raises(HintHasACost):
        await services.hints.next_step(adelie.turn)
    with pytest.raises(NotKnownLost):
        await services.hints.back_to_winnable(adelie.turn)
    with pytest.raises(Spoiler):
        await services.store.write(admit_and_mark_hinted, services.admission, adelie.on(saved))
    with pytest.raises(Spoiler):
        await allow_spoiler(services, saved.mode.challenge.id, adelie.id)
    for order in ({}, {"together": True}, {"cells": 6}, {"variant": VARIANTS["bakers"]}):
        with pytest.raises(DealIsAChallenge):
            await adelie.start(deal=saved.game.setup.deal, **order)
    _, export = await adelie.export()
    assert [game["deal"] for game in json.loads(export)["games"]] == [None]
    assert not (await adelie.game()).hinted


async def test_giving_up_the_ranking_is_for_good(services, adelie, gentoo):
    challenge_id = (await adelie.daily()).mode.challenge.id
    for player in (adelie, gentoo):
        await services.store.write(give_up_ranking, challenge_id, player.id)
        await allow_spoiler(services, challenge_id, player.id)
        await forget_closed(services)
        await player.win_daily()
    assert await scores(services) == {}
    stats = await adelie.stats()
    assert (stats.wins, stats.assisted_wins, stats.dailies.won) == (1, 1, set())


async def test_others_see_a_daily_only_after_their_own_and_with_leave(services, adelie, gentoo):
    saved = await services.store.write(rules.share, adelie.on(await adelie.daily()))
    await services.store.write(rules.open_board, saved, HERE, CHANNEL)
    with pytest.raises(rules.NoSuggestions):
        await services.store.read(rules.open_to_suggestions, gentoo.on(saved))
    await services.store.write(rules.let_finishers_look, adelie.on(saved), True)
    await gentoo.daily()
    for way_in in ([services.admission.to_moves], [admit_and_mark_hinted, services.admission]):
        with pytest.raises(Spoiler):
            await services.store.write(*way_in, gentoo.on(saved))
    await gentoo.resign()
    await services.store.write(admit_and_mark_hinted, services.admission, gentoo.on(saved))
    await services.store.write(rules.let_finishers_look, adelie.on(saved), False)
    with pytest.raises(Sealed):
        await services.store.write(services.admission.to_moves, gentoo.on(saved))


async def test_practice_on_an_open_challenge_is_guarded_too(services, adelie, gentoo):
    won = await adelie.win_daily()
    practice = await adelie.practise(won._replace(game=Game.new(won.game.setup)))
    saved = await services.store.write(rules.share, adelie.on(practice))
    await services.store.write(rules.let_finishers_look, adelie.on(saved), True)
    await services.store.write(rules.open_board, saved, HERE, CHANNEL)
    assert str(saved.game.setup.deal) not in saved.title
    with pytest.raises(Spoiler):
        await services.store.write(services.admission.to_moves, gentoo.on(saved))


async def test_an_early_zone_is_no_way_to_practise_first(services, clock, adelie):
    await configure(services, THERE, zone="Pacific/Kiritimati")
    assert (await services.store.read(open_in, THERE))[1] == MONDAY + timedelta(1)
    with pytest.raises(Spoiler):
        await adelie.daily(THERE, day=MONDAY)


async def test_a_late_zone_keeps_a_challenge_guarded(services, clock, adelie):
    await configure(
        services,
        THERE,
        channel_id=CHANNEL,
        enabled=True,
        zone="Pacific/Honolulu",
        opens_at=time(20),
    )
    (post,) = await post_due(services)
    clock.set("2026-03-04 05:59")
    with pytest.raises(Spoiler):
        await allow_spoiler(services, post.challenge_id, adelie.id)
    clock.advance(minutes=1)
    await allow_spoiler(services, post.challenge_id, adelie.id)


async def test_reopening_a_date_in_a_late_zone_ranks_nobody_who_has_looked(
    services, clock, adelie, gentoo
):
    challenge = await services.challenges.on_day(PENGUIN, MONDAY)
    clock.set("2026-03-03 01:00")
    await allow_spoiler(services, challenge.id, adelie.id)
    with pytest.raises(DealIsAChallenge):
        await gentoo.start(deal=challenge.deal)
    await configure(services, HERE, zone="Pacific/Honolulu")
    for player in (adelie, gentoo):
        await player.win_daily()
    assert list(await scores(services)) == [gentoo.id]
