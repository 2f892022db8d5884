"""Tournaments: entering, places, the end, the weekly repeat, and what may go wrong."""

from datetime import timedelta
from functools import partial

import orjson
import pytest

from bot.features.account.data import erase
from bot.features.moderation import queries as moderated
from bot.features.moderation import rules as moderation
from bot.features.race import (
    clocks,
    messages,
    queries,
    rebuilding,
    refusals,
    tournament_panels,
    tournaments,
)
from bot.features.race.additions import contest_state
from bot.features.race.best_scores import best_score
from bot.features.race.jobs import DrawDeals, KeepResult
from bot.features.race.tables import Draw, Stage, withdrawals
from bot.games.values import Par
from bot.solver.results import Difficulty
from bot.storage.shards import Shards
from tests.features.acting import HERE, Player, race, snowflake
from tests.features.race.contesting import (
    DEAL,
    beat,
    contest_of,
    deal_out,
    duel,
    enter,
    field_of,
    line,
    organise,
    places,
    table,
    tournament,
    wait,
)


async def play(player, contest_id, *endings):
    """A number is a win so many over par, and None a resignation."""
    for wasted in endings:
        await enter(player, contest_id)
        await (player.resign() if wasted is None else player.win(wasted))


async def run_out(services, contest_id):
    """As `wait` does, but without every check on the way."""
    due_at = (await contest_of(services, contest_id)).due_at
    await services.database.write(
        queries.update, await contest_of(services, contest_id), wake_at=due_at
    )
    services.store.clock.now = due_at
    await wait(services, seconds=0)


async def words(services, panel_of, contest_id, *reader):
    panel = await services.store.read(panel_of, await contest_of(services, contest_id), *reader)
    return "\n".join(part for part in panel.parts if isinstance(part, str))


def current(services):
    return services.database.read(queries.tournament_in, HERE)


async def test_most_wins_come_first_and_then_the_lowest_total(services, adelie, gentoo, macaroni):
    cup = await tournament(adelie, deals=2)
    await play(adelie, cup, None, 0)
    await play(gentoo, cup, 3, 4)
    await play(macaroni, cup, 5, 1)
    card = await words(services, tournament_panels.card, cup)
    assert "**Played 2 of 2:** A player, A player" in card
    assert "of 2 won" not in card
    assert (await contest_of(services, cup)).stage is Stage.PLAYING  # others may yet come

    await run_out(services, cup)
    assert await places(services, cup) == {macaroni.id: 1, gentoo.id: 2, adelie.id: 3}
    assert list(await table(services)) == [macaroni.id, gentoo.id, adelie.id]
    own = await words(services, tournament_panels.own_result, cup, gentoo.id)
    assert "**Your place: 2 of 3**\n-# 2 of 2 won · 7 over par" in own


async def test_two_taps_open_one_deal_and_a_resignation_leads_to_the_next(services, adelie):
    cup = await tournament(adelie, deals=2)
    (first, again), _ = await race(enter(adelie, cup), enter(adelie, cup))
    assert first.id == again.id
    ended = await adelie.resign()
    ending = await services.store.read(lambda view: contest_state(view, view.load(ended.id)))
    assert ending.onward.label == "Next deal"
    (second, again), _ = await race(enter(adelie, cup), enter(adelie, cup))
    assert second.id == again.id != first.id
    assert second.title.endswith("2/2")
    await adelie.resign()
    assert (await enter(adelie, cup)).id == second.id
    await run_out(services, cup)
    assert not await table(services)


async def test_it_takes_no_place_from_duels(services, adelie, gentoo):
    game = await enter(adelie, await tournament(gentoo))
    for _ in range(3):
        await duel(adelie, gentoo)
    assert game.id in [one.id for one in await services.store.in_progress(adelie.id)]


async def test_every_deal_is_sealed_until_the_end(services, adelie, gentoo):
    cup = await tournament(adelie, deals=2)
    await play(adelie, cup, 2, 4)
    with pytest.raises(refusals.StillSealed):
        await gentoo.start(deal=DEAL)
    assert not (await enter(adelie, cup)).mode.may_be_watched
    _name, exported = await adelie.export()
    assert [game["deal"] for game in orjson.loads(exported)["games"]] == [None, None]
    await run_out(services, cup)
    casual = await gentoo.start(deal=DEAL, seen_in=HERE)
    assert await services.store.read(best_score, casual) == sum(one.cost for one in line()) + 2


async def test_the_result_does_not_wait_for_games_to_be_ended(services, adelie, monkeypatch):
    monkeypatch.setattr(clocks, "GAMES_AT_ONCE", 1)
    cup = await tournament(adelie, days=1)
    await wait(services, hours=23, minutes=59, seconds=59)
    late = [Player(services, snowflake(n)) for n in range(4, 7)]
    games = [await enter(player, cup) for player in late]
    services.store.clock.advance(seconds=1)
    with pytest.raises(refusals.TournamentOver):
        await enter(adelie, cup)
    assert (await services.store.write(clocks.check_deadlines, cup)).stage is Stage.FINISHED
    with pytest.raises(refusals.TimeUp):
        await late[-1].play(line()[0])
    await wait(services, seconds=3)
    assert {(await services.store.load(one.id)).mode.goal for one in games} == {"out of time"}
    assert not (await contest_of(services, cup)).wake_at


async def test_time_for_which_the_bot_was_away_is_given_back(services, adelie):
    cup = await tournament(adelie, days=1)
    await enter(adelie, cup)
    services.store.clock.advance(days=3)
    await adelie.win()
    left = (await contest_of(services, cup)).due_at - services.store.clock()
    assert left == timedelta(hours=23, minutes=30)


async def test_a_server_has_one_at_a_time(services, adelie, gentoo):
    both, _ = await race(organise(adelie), organise(gentoo))
    assert sorted(is_new for _, is_new in both) == [False, True]
    with pytest.raises(refusals.StillDealing):
        await enter(adelie, both[0][0].id)


async def test_its_deals_rise_and_drawing_goes_on_after_a_failure(services, adelie, monkeypatch):
    asked = []

    def draw(contest):
        asked.append(contest.difficulty)
        if len(asked) == 2:
            raise TimeoutError
        return Draw(DEAL + len(asked), Par.known(25, proved=True))

    monkeypatch.setattr("bot.features.race.rules.draw", draw)
    contest, _ = await organise(adelie)
    job = partial(tournaments.draw_deals, services.store, services.searches, DrawDeals(contest.id))
    with pytest.raises(TimeoutError):
        await job()
    await job()
    assert asked == [Difficulty.EASY, Difficulty.MEDIUM, Difficulty.MEDIUM, Difficulty.HARD]
    dealt = []
    for _ in range(3):
        dealt.append((await enter(adelie, contest.id)).game.setup.deal - DEAL)
        await adelie.resign()
    assert dealt == [1, 3, 4]


async def test_a_repeat_keeps_its_hour_and_skips_the_weeks_away(services, adelie, gentoo):
    opened, cup = services.store.clock(), await tournament(adelie, deals=1, weekly=True)
    await play(adelie, cup, 0)
    await play(gentoo, cup, 1)
    await run_out(services, cup)
    assert not (await organise(gentoo))[1]
    services.store.clock.now = opened + timedelta(days=22)
    await wait(services, seconds=1)
    second = await current(services)
    assert (second.id, second.deal_count) == (cup + 1, 1)
    assert second.repeat_at == opened + timedelta(days=28)
    assert await services.database.read(tournaments.is_organiser, second.id, adelie.id)

    await deal_out(services, second)
    await services.store.write(tournaments.stop_repeating, HERE)
    await run_out(services, second.id)
    assert not await current(services)
    assert not await services.database.read(queries.next_waking, Shards())


async def test_a_game_outlives_a_tournament_that_is_called_off(services, adelie, gentoo):
    cup = await tournament(adelie, weekly=True)
    await play(gentoo, cup, 0)
    await enter(adelie, cup)
    await services.store.write(tournaments.call_off, cup)
    with pytest.raises(refusals.TournamentOver):
        await services.store.write(tournaments.call_off, cup)
    assert not (await adelie.win()).mode.sealed
    assert not await table(services)
    assert not await current(services)


async def test_one_that_nobody_entered_posts_no_result(services, adelie):
    await run_out(services, cup := await tournament(adelie, deals=1))
    assert not await services.store.read(messages.result, KeepResult(cup))


async def test_deleting_ones_data_is_no_way_to_a_second_try(services, adelie, gentoo):
    cup = await tournament(adelie, deals=2, weekly=True)
    await play(adelie, cup, 0)
    await enter(adelie, cup)
    await services.store.write(erase, adelie.id)
    with pytest.raises(refusals.Withdrawn):
        await enter(adelie, cup)
    await play(gentoo, cup, 1)
    await run_out(services, cup)
    assert "🥇 **Former player**" in await words(services, tournament_panels.result, cup)
    assert not await services.database.read(lambda db: db.execute(withdrawals.select()).all())
    assert (await current(services)).repeat_at


async def test_a_void_or_an_exclusion_moves_the_podium(services, adelie, gentoo, macaroni):
    cup = await tournament(adelie, deals=2)
    for wasted, player in enumerate((adelie, gentoo, macaroni)):
        await play(player, cup, wasted, wasted)
    await run_out(services, cup)
    (result,) = (await services.database.read(moderated.record_of, HERE, gentoo.id)).results
    assert result.score - result.par.moves == 2
    await services.store.write(rebuilding.set_voided, HERE, cup, adelie.id, True)
    await services.store.write(moderation.set_excluded, HERE, gentoo.id, True)
    own = partial(words, services, tournament_panels.own_result, cup)
    assert "Your place: 1 of 1" in await own(macaroni.id)
    assert "does not count" in await own(adelie.id)


async def test_messages_name_only_a_few_of_a_crowd(services, adelie):
    cup = await tournament(adelie, deals=1)
    for n in range(4, 15):
        await play(Player(services, snowflake(n)), cup, 0)
    assert "A player and 8 more" in await words(services, tournament_panels.card, cup)
    await run_out(services, cup)
    assert "🥇 3 more with the same score" in await words(services, tournament_panels.result, cup)


async def test_a_duel_is_a_meeting_but_a_tournament_is_not(services, adelie, gentoo, macaroni):
    await beat(adelie, gentoo)
    cup = await tournament(adelie, deals=1)
    for player in (adelie, gentoo, macaroni):
        await play(player, cup, 0)
    await run_out(services, cup)
    assert [one.weight for one in await field_of(services, cup)] == [0.75, 0.75, 1]
    assert [one.weight for one in await field_of(services, await beat(adelie, macaroni))] == [1, 1]


async def test_a_rebuild_takes_large_fields_a_few_at_a_time(services, adelie, gentoo, monkeypatch):
    monkeypatch.setattr(rebuilding, "BATCH_ENTRIES", 3)
    first, *_ = [await beat(adelie, gentoo) for _ in range(3)]

    def void(tx):
        rebuilding.set_voided(tx, HERE, first, adelie.id, True)
        return [one.replayed for one in tx.published if hasattr(one, "replayed")]

    assert await services.store.write(void) == [2]
