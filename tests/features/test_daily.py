"""One challenge a date, one ranked attempt each, and no way round the spoiler gate."""

import asyncio
import json
from datetime import date, time, timedelta

import pytest

from bot.engine.variants import PENGUIN, VARIANTS
from bot.services import challenges
from bot.services.challenges import difficulty_on, solution_of
from bot.services.dealer import CASUAL_DEALS
from bot.services.errors import HintCostsRank, Refusal, Spoiler
from bot.services.results import Period
from bot.solver import search
from bot.solver.difficulty import rate
from bot.solver.results import Difficulty
from bot.storage.records import Kind
from tests.features.acting import CHANNEL, HERE, THERE, Player, post_due

MONDAY = date(2026, 3, 2)


async def scores(services, guild_id=HERE, period=Period.TODAY):
    page = await services.leaderboards.page(guild_id, PENGUIN, period, MONDAY)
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
    assert len({challenges._choose(PENGUIN, MONDAY)["deal"] for _ in range(3)}) == 3


def test_a_difficulty_that_is_not_found_in_time_gives_way_to_the_nearest(monkeypatch):
    sunday = MONDAY + timedelta(6)
    levels = {number: rate(PENGUIN, number) for number in range(1, 200)}
    drawn = [number for number, level in levels.items() if level is not difficulty_on(sunday)]
    monkeypatch.setattr(challenges, "draws", lambda *_: iter(drawn))
    assert levels[challenges._choose(PENGUIN, sunday)["deal"]] is Difficulty.HARD


async def test_two_processes_open_one_attempt_at_one_challenge(services, second_process, adelie):
    twin = Player(second_process, adelie.id)
    opened = await asyncio.gather(adelie.daily(HERE), twin.daily(THERE), twin.daily(None))
    assert len({saved.record.id for saved in opened}) == 1
    won = await adelie.win()
    await asyncio.gather(adelie.daily(HERE), twin.daily(HERE))
    for guild_id in (HERE, THERE):
        assert await scores(services, guild_id) == {adelie.id: won.record.score}
        assert await scores(services, guild_id, Period.ALL) == {adelie.id: 100}
    other_game = await adelie.daily(variant=VARIANTS["eight-off"])
    assert other_game.playing
    assert other_game.record.challenge_id != won.record.challenge_id


async def test_undo_and_restart_take_nothing_off_and_resigning_is_final(services, adelie, gentoo):
    par = (await adelie.daily()).record.par
    await adelie.type("1 to cell, 2 to cell")
    await adelie.change(lambda game: game.undo().redo().restart())
    await adelie.win()
    await gentoo.daily()
    await gentoo.resign()
    assert not (await gentoo.daily()).playing
    assert await scores(services) == {adelie.id: par + 3}


async def test_a_win_counts_only_where_the_date_is_still_open(services, clock, adelie, gentoo):
    await services.posting.configure(HERE, zone="Asia/Tokyo")
    for player in (adelie, gentoo):
        await player.daily(HERE)
        await player.daily(THERE)
    clock.set("2026-03-02 23:59")
    await adelie.win()
    clock.set("2026-03-03 00:00")
    assert (await gentoo.daily(THERE, day=MONDAY)).record.kind is Kind.DAILY
    await gentoo.win()
    assert await scores(services, HERE) == {}
    assert list(await scores(services, THERE)) == [adelie.id]
    assert (await services.stats.dailies(gentoo.id, PENGUIN)).won == set()


async def test_past_dates_are_practice_and_coming_ones_are_refused(services, clock, adelie):
    clock.advance(days=5)
    practice = await adelie.daily(day=MONDAY)
    assert practice.record.kind is Kind.PRACTICE
    assert str(practice.record.deal) not in practice.title
    await adelie.win()
    assert await scores(services, period=Period.ALL) == {}
    for day in (clock.now.date() + timedelta(1), date(2024, 12, 31)):
        with pytest.raises(Refusal, match="Challenges run from"):
            await adelie.daily(day=day)


async def test_no_help_comes_before_the_warning(services, adelie):
    saved = await adelie.daily()
    await adelie.type("1 to cell")
    with pytest.raises(HintCostsRank):
        await services.hints.next_step(adelie.turn)
    with pytest.raises(Refusal, match="Ask for a hint"):
        await services.hints.back_to_winnable(adelie.turn)
    with pytest.raises(Spoiler):
        await services.spectating.study(saved.record.id, adelie.id)
    with pytest.raises(Spoiler):
        await services.challenges.allow_spoiler(saved.record.challenge_id, adelie.id)
    for order in ({}, {"together": True}, {"cells": 6}, {"variant": VARIANTS["bakers"]}):
        with pytest.raises(Refusal, match="daily challenge"):
            await adelie.start(deal=saved.record.deal, **order)
    _, export = await services.personal.export(adelie.id)
    assert [game["deal"] for game in json.loads(export)["games"]] == [None]
    assert not (await adelie.game()).record.hinted


async def test_giving_up_the_ranking_is_for_good(services, adelie, gentoo):
    challenge_id = (await adelie.daily()).record.challenge_id
    for player in (adelie, gentoo):
        await services.challenges.give_up_ranking(challenge_id, player.id)
        await services.challenges.allow_spoiler(challenge_id, player.id)
        await services.challenges.forget_closed()
        await player.win_daily()
    assert await scores(services) == {}
    stats = await services.stats.of(adelie.id, PENGUIN)
    assert (stats.wins, stats.assisted_wins, stats.dailies.won) == (1, 1, set())


async def test_others_see_a_daily_only_after_their_own_and_with_leave(services, adelie, gentoo):
    spectating = services.spectating
    saved = await spectating.share(await adelie.daily())
    await spectating.reserve(saved, HERE, CHANNEL)
    game_id = saved.record.id
    with pytest.raises(Refusal, match="no suggestions"):
        await spectating.open_to_suggestions(game_id, gentoo.id)
    await spectating.let_finishers_look(saved, True)
    await gentoo.daily()
    for way_in in (spectating.look, spectating.study):
        with pytest.raises(Spoiler):
            await way_in(game_id, gentoo.id)
    await gentoo.resign()
    await spectating.study(game_id, gentoo.id)
    await spectating.let_finishers_look(saved, False)
    with pytest.raises(Refusal, match="only their progress"):
        await spectating.look(game_id, gentoo.id)


async def test_practice_on_an_open_challenge_is_guarded_too(services, adelie, gentoo):
    won = await adelie.win_daily()
    practice = await services.dealer.practise(adelie.id, won.game.setup, won.record.challenge_id)
    saved = await services.spectating.share(practice.saved)
    await services.spectating.let_finishers_look(saved, True)
    assert str(saved.record.deal) not in saved.title
    with pytest.raises(Spoiler):
        await services.spectating.look(saved.record.id, gentoo.id)


async def test_an_early_zone_is_no_way_to_practise_first(services, clock, adelie):
    await services.posting.configure(THERE, zone="Pacific/Kiritimati")
    assert (await services.challenges.today(THERE))[1] == MONDAY + timedelta(1)
    with pytest.raises(Spoiler):
        await adelie.daily(THERE, day=MONDAY)


async def test_a_late_zone_keeps_a_challenge_guarded(services, clock, adelie):
    await services.posting.configure(
        THERE, channel_id=CHANNEL, enabled=True, zone="Pacific/Honolulu", opens_at=time(20)
    )
    (claim,) = await post_due(services)
    clock.set("2026-03-04 05:59")
    with pytest.raises(Spoiler):
        await services.challenges.allow_spoiler(claim.post.challenge_id, adelie.id)
    clock.advance(minutes=1)
    await services.challenges.allow_spoiler(claim.post.challenge_id, adelie.id)


async def test_reopening_a_date_in_a_late_zone_ranks_nobody_who_has_looked(
    services, clock, adelie, gentoo
):
    challenge = await services.challenges.on_day(PENGUIN, MONDAY)
    clock.set("2026-03-03 01:00")
    await services.challenges.allow_spoiler(challenge.id, adelie.id)
    with pytest.raises(Refusal, match="daily challenge"):
        await gentoo.start(deal=challenge.deal)
    await services.posting.configure(HERE, zone="Pacific/Honolulu")
    for player in (adelie, gentoo):
        await player.win_daily()
    assert list(await scores(services)) == [gentoo.id]
