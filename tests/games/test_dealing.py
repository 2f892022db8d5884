"""Making way for a new game, and finding its par."""

import asyncio
from functools import partial
from itertools import count

import pytest

from bot.engine.variants import VARIANTS
from bot.features.watch import queries, rules
from bot.games import dealing
from bot.games.dealing import NoSuchDeal
from bot.games.refusals import GameDeleted, GameInProgress
from bot.games.values import Par, ParState, Status
from bot.solver import deal_picking, search
from bot.solver.budgets import Budget
from bot.solver.difficulty import rate
from bot.solver.results import Difficulty, Solution, Verdict
from tests.features.acting import (
    Player,
)


async def test_a_game_with_moves_makes_way_only_when_named(services, second_process, adelie):
    first = await adelie.start(deal=1)
    await adelie.type("3 to cell")
    for give_up in (None, first.id + 1):
        with pytest.raises(GameInProgress):
            await adelie.start(give_up, deal=2)
    await adelie.start(first.id, deal=2)
    assert (await services.store.load(first.id)).status is Status.RESIGNED

    twin = Player(second_process, adelie.id)
    await asyncio.gather(adelie.start(deal=3), twin.start(deal=4))
    assert len(await services.store.in_progress(adelie.id)) == 1


async def test_best_known_is_never_worse_than_the_players_own_win(services, adelie, monkeypatch):
    async def first_win(position, user_id):
        return Solution(Verdict.WINNABLE, search.solve(position).line)

    monkeypatch.setattr(services.searches, "shortest", first_win)
    for par_comes_first in (True, False):
        saved = await adelie.start(deal=1)
        assert saved.par.moves is None
        if par_comes_first:
            await services.pars.find(saved)
        score = (await adelie.win()).game.score
        if not par_comes_first:
            await services.pars.find(saved)
        assert score < search.solve(saved.game.position).score
        won = await adelie.game()
        assert (won.status, won.game.score) == (Status.WON, score)
        assert won.par == Par(score, ParState.BEST_KNOWN)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_every_difficulty_is_found(variant):
    for level in Difficulty:
        assert rate(variant, dealing.find_deal(variant, None, level)) is level


def test_a_hopeless_order_takes_a_bounded_number_of_deals_or_none():
    numbers = count(1)
    assert not deal_picking.first_matching(VARIANTS["freecell"], 1, Difficulty.EXPERT, numbers)
    assert next(numbers) == 1
    assert not deal_picking.first_matching(VARIANTS["bakers"], 0, Difficulty.EASY, numbers)
    assert next(numbers) == 2 + deal_picking.MOST_DEALS


async def test_a_hopeless_order_is_searched_for_once(adelie, gentoo, monkeypatch):
    asked = []
    monkeypatch.setattr(dealing, "first_matching", lambda *order: asked.append(order))
    for player in (adelie, gentoo, adelie):
        with pytest.raises(NoSuchDeal):
            await player.start(variant=VARIANTS["bakers"], cells=0, difficulty=Difficulty.EASY)
    assert len(asked) == 1


async def test_only_the_last_few_unplayed_deals_are_kept(services, adelie, gentoo):
    store = services.store
    others = await gentoo.start(deal=1)
    await gentoo.start(deal=2)
    played = await adelie.start(deal=1)
    await adelie.type("3 to cell")
    watched = await adelie.start(played.id, deal=2)
    live_board = await store.write(rules.open_board, watched, 1, 2)
    dealt = [await adelie.start(deal=number) for number in range(3, 10)]

    kept = [saved for saved in dealt if await store.find(saved.id)]
    assert kept == dealt[-1 - dealing.UNPLAYED_KEPT :]
    for saved in (others, played, watched):
        assert await store.find(saved.id)

    await store.database.write(queries.drop_board, live_board)
    await adelie.start(deal=10)
    with pytest.raises(GameDeleted):
        await store.load(watched.id)


async def test_so_are_those_resigned_before_the_next_deal(services, adelie):
    dealt = []
    for number in range(1, 8):
        dealt.append(await adelie.start(deal=number))
        await adelie.resign()
    kept = [saved for saved in dealt if await services.store.find(saved.id)]
    assert kept == dealt[-1 - dealing.UNPLAYED_KEPT :]


def test_a_ranked_deal_is_drawn_again_until_its_par_is_proved(monkeypatch):
    monkeypatch.setattr(search, "shortest", partial(search.shortest, budget=Budget(8, 200_000)))
    numbers = iter([1, 4, 3, 2])  # that budget proves the last two
    monkeypatch.setattr(dealing, "find_deal", lambda *_: next(numbers))
    number, solution = dealing.find_ranked_deal(VARIANTS["freecell"], None)
    assert (number, Par.found_by(solution)) == (3, Par(18, ParState.PROVED))


def test_no_ranked_deal_is_better_than_one_with_an_unproved_par(monkeypatch):
    monkeypatch.setattr(search, "shortest", search.solve)
    with pytest.raises(NoSuchDeal):
        dealing.find_ranked_deal(VARIANTS["freecell"], None)
