import json
from contextlib import suppress
from dataclasses import replace
from types import SimpleNamespace

import pytest

from bot.engine.digging import Dig, play_dig
from bot.engine.errors import RuleError
from bot.engine.options import legal_moves
from bot.engine.rules import play
from bot.engine.variants import VARIANTS
from bot.features.account.data import erase, forget_server
from bot.features.puzzle import mistakes, queries, rules, wording
from bot.features.puzzle.modes import NotYourPuzzle, UnratedTry, WouldSpoil
from bot.features.puzzle.ratings import NEWCOMER
from bot.features.puzzle.records import RANKING
from bot.games.refusals import NoHelp, NotYourGame
from bot.games.turns import NoUndo
from bot.games.values import Status
from bot.solver import search
from bot.solver.puzzles.judging import judge
from bot.solver.puzzles.model import SAVE_THE_GAME, Standing, Theme
from tests.features.acting import HERE, THERE, losing_moves, race
from tests.features.puzzle.solving import (
    answer,
    made,
    member,
    rated,
    rating,
    stock_up,
    unrated,
    wrong_move,
)


@pytest.fixture
async def first(services, adelie):
    await stock_up(services)
    return await rated(adelie)


async def test_a_solution_raises_the_member_and_lowers_the_puzzle(services, adelie, first):
    for move in answer(first):
        saved = await adelie.play(move)
    assert saved.status is Status.WON
    outcome = (await adelie.game()).mode.outcome
    assert outcome.solved
    assert outcome.rating == (await rating(adelie)).shown == NEWCOMER.mean + outcome.gain > 1500
    assert (await adelie.game()).mode.puzzle.rating.mean < first.mode.puzzle.rating.mean


async def test_the_moves_home_that_remain_play_themselves(services, adelie):
    await stock_up(services, *made(first_deal=54, most_cards=52))
    saved = await unrated(adelie, 1)
    won = await adelie.play(*answer(saved))
    assert won.game.position.won
    assert won.game.depth > len(answer(saved))
    assert won.game.score == 4


async def test_typed_moves_stop_at_the_first_wrong_one(adelie, first):
    wrong = wrong_move(first)
    after = play(first.game.position, wrong).after
    await adelie.type(f"{wrong.text}, {legal_moves(after)[0].text}")
    saved = await adelie.game()
    assert (saved.playing, saved.game.position) == (False, after)
    needs = search.shortest(after).score
    assert saved.mode.outcome.extra == (0 if needs is None else wrong.cost + needs - 4)
    assert saved.mode.outcome.gain < 0


async def test_a_dig_stops_at_its_first_wrong_move(services, adelie):
    await stock_up(services, *made(first_deal=55))
    first = await rated(adelie)
    start, cut_short = first.game.position, []
    for card in (card for column in start.columns for card in column):
        with suppress(RuleError):
            moves = [step.move for step in play_dig(start, Dig(card, None)).steps]
            verdict = judge(start, first.mode.puzzle.goal, moves)
            cut_short += [(card, moves[: verdict.played])] if verdict.played < len(moves) else []
    card, judged = cut_short[0]
    await adelie.change(lambda game: game.dig(Dig(card, None)))
    saved = await adelie.game()
    assert (saved.playing, [step.move for step in saved.game.line]) == (False, judged)


async def test_saving_the_game_takes_one_move_whatever_follows(services, adelie):
    await stock_up(services, *made(SAVE_THE_GAME))
    saved = await unrated(adelie, 1)
    after = play(saved.game.position, *answer(saved)).after
    saved = await adelie.play(*answer(saved), *losing_moves(after))
    assert (saved.status, saved.game.position) == (Status.WON, after)


async def test_there_is_no_undo_hint_or_early_solution(services, adelie, gentoo, first):
    await adelie.play(answer(first)[0])
    with pytest.raises(NoUndo):
        await adelie.change(lambda game: game.restart())
    with pytest.raises(NoHelp):
        await adelie.hint()
    with pytest.raises(rules.NotOver):
        await services.store.read(rules.finished_try, adelie.on(first))
    await adelie.resign()
    with pytest.raises(NotYourGame):
        await services.store.read(rules.finished_try, gentoo.on(first))


async def test_nothing_but_resigning_gets_rid_of_a_rated_try(services, adelie, clock, first):
    await stock_up(services, *made(count=3))
    await adelie.start(deal=1)
    await unrated(adelie, first.mode.puzzle.id + 2)
    clock.advance(days=30)
    assert (await unrated(adelie, first.mode.puzzle.id)).id == first.id
    again = await services.store.write(first.mode.deal_again, member(adelie), None)
    assert again.saved.id == first.id
    assert (await rated(adelie, variant=VARIANTS["freecell"])).id == first.id
    assert await rating(adelie) == NEWCOMER
    await adelie.resign()
    assert (await adelie.game()).mode.outcome.standing is Standing.REACHABLE
    assert (await rating(adelie)).mean < NEWCOMER.mean


async def test_asking_twice_at_once_opens_one(services, second_process, adelie):
    await stock_up(services, *made(count=3))
    opened, _ = await race(rated(adelie), rated(replace(adelie, services=second_process)))
    assert opened[0].id == opened[1].id


async def test_a_puzzle_that_was_seen_is_never_rated(adelie, gentoo, first):
    await adelie.play(wrong_move(first))
    before = await rating(adelie)
    for player in (adelie, gentoo):
        assert isinstance((await unrated(player, first.mode.puzzle.id)).mode, UnratedTry)
        assert (await player.play(*answer(first))).status is Status.WON
        assert await rated(player) is None
    assert (await rating(adelie), await rating(gentoo)) == (before, NEWCOMER)


async def test_tries_stay_out_of_lists_and_records(services, adelie, first):
    await stock_up(services, *made(count=3))
    casual = await adelie.start(deal=1)
    await rated(adelie)
    await adelie.play(*answer(first))
    for _ in range(4):
        latest = await unrated(adelie, first.mode.puzzle.id)
        await adelie.play(wrong_move(latest))
        latest = await unrated(adelie, (await rated(adelie)).mode.puzzle.id)
    assert {one.id for one in await services.store.in_progress(adelie.id)} == {casual.id, latest.id}
    assert (await adelie.stats()).games == 0


async def test_the_deal_is_hidden_until_the_try_is_over(services, adelie, gentoo, first):
    async def exported():
        return json.loads((await adelie.export())[1])

    (game,), own = (await exported())["games"], (await exported())["puzzles"]
    assert (game["deal"], game["opening"], own) == (None, None, [])
    assert first.title == f"Penguin Puzzle {first.mode.puzzle.id}"
    await adelie.resign()
    assert (await exported())["games"][0]["deal"] == first.game.setup.deal
    with pytest.raises(WouldSpoil):
        await services.store.write(first.mode.waive_ranking_or_refuse, gentoo.id)


async def test_a_server_ranks_those_who_finished_one_there(services, adelie, gentoo, macaroni):
    async def ranked(guild_id):
        page = await services.database.read(RANKING.page, guild_id, range(10), gentoo.id)
        return [row.user_id for row in page.rows], page.own and page.own.place

    await stock_up(services)
    await gentoo.play(wrong_move(await rated(gentoo)))
    await adelie.play(*answer(await rated(adelie)))
    await rated(macaroni)
    assert await ranked(HERE) == ([adelie.id, gentoo.id], 2)
    await macaroni.play(*answer(await rated(macaroni, THERE)))
    assert await ranked(THERE) == ([macaroni.id], None)
    await services.store.write(erase, adelie.id)
    assert await ranked(HERE) == ([gentoo.id], 1)
    await services.database.write(forget_server, HERE)
    assert await ranked(HERE) == ([], None)


async def test_only_ones_own_open_game_gives_a_puzzle(services, adelie, gentoo, first):
    async def refused(player, saved, refusal):
        with pytest.raises(refusal):
            await services.store.write(mistakes.game_to_learn_from, player.id, saved.id)

    await refused(adelie, first, NoHelp)
    casual = await adelie.start(deal=1)
    await refused(gentoo, casual, mistakes.NotYourMistake)
    await refused(adelie, casual, mistakes.WouldHint)
    await adelie.hint()
    assert await services.store.write(mistakes.game_to_learn_from, adelie.id, casual.id)
    await adelie.daily()
    await refused(adelie, await adelie.resign(), mistakes.StillSealed)
    await refused(adelie, await adelie.start(deal=1, together=True), mistakes.NotYourMistake)


async def test_no_sealed_game_or_table_offers_a_mistake(services, adelie, monkeypatch):
    monkeypatch.setattr(mistakes, "out_of_mistake", lambda mistake: made()[0])
    source = mistakes.Mistakes(services.store, services.searches)

    async def offered(dealt):
        await adelie.play(legal_moves(dealt.game.position)[0])
        return await source.button(await adelie.resign(), SimpleNamespace(number=1), adelie.id)

    assert await offered(await adelie.start(deal=1))
    assert not await offered(await adelie.daily())
    assert not await offered(await adelie.start(deal=1, together=True))


async def test_a_mistake_is_a_private_unrated_puzzle(services, adelie, gentoo):
    game = await adelie.start(deal=1)
    await adelie.play(*losing_moves(game.game.position))
    game = await adelie.resign()
    mistake, source = game.game.history()[-1], mistakes.Mistakes(services.store, services.searches)
    opening = member(adelie), game.id, game.game.moves_made
    saved = (await source.open(*opening)).saved
    assert (await source.open(*opening)).saved.id == saved.id
    with pytest.raises(mistakes.NoPuzzleThere):
        await source.open(member(adelie), game.id, game.game.moves_made + 1)
    assert (saved.game.position, saved.mode.puzzle.goal) == (mistake.step.before, SAVE_THE_GAME)
    assert (await adelie.play(*answer(saved))).status is Status.WON
    assert await rating(adelie) == NEWCOMER
    assert (await rated(gentoo)).mode.puzzle.owner_id is None
    await gentoo.resign()
    assert await rated(gentoo) is None
    with pytest.raises(NotYourPuzzle):
        await unrated(gentoo, saved.mode.puzzle.id)
    await services.store.write(erase, adelie.id)
    assert await services.database.read(queries.puzzle, saved.mode.puzzle.id) is None


def test_every_theme_has_a_name():
    assert set(wording.THEMES) == set(Theme)
