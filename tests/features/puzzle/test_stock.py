import asyncio

import pytest
import sqlalchemy as sa

from bot.engine.variants import PENGUIN, VARIANTS
from bot.features.puzzle import rules, stock
from bot.features.puzzle.generation import PuzzleSource
from bot.features.puzzle.starters import QUICKEST, starter
from bot.features.puzzle.tables import puzzles
from bot.games.searches import Searches
from bot.solver.puzzles.model import cards_in_play
from tests.features.puzzle.solving import answer, made, member, rated, stock_of, stock_up


async def count(services):
    query = sa.select(sa.func.count()).select_from(puzzles)
    return await services.database.read(lambda db: db.scalar(query))


async def refill(shelf, player):
    supply, background = shelf
    supply.refill_for(player.id, PENGUIN)
    await asyncio.gather(*background.tasks)


@pytest.mark.parametrize("game", VARIANTS)
def test_each_starter_is_what_the_generator_makes_of_its_deal(game):
    first = starter(VARIANTS[game])
    assert PuzzleSource(VARIANTS[game], QUICKEST, first.setup.deal).work(60) == first
    assert cards_in_play(first.puzzle.position) <= 20


async def test_a_games_first_puzzle_waits_for_no_search(services, adelie, monkeypatch):
    monkeypatch.delattr(Searches, "run")
    for variant in VARIANTS.values():
        opened = await stock_of(services)[0].open_rated(member(adelie), variant)
        assert opened.saved.game.position == starter(variant).puzzle.position
        await adelie.resign()


async def test_a_member_who_outruns_the_stock_still_gets_new_puzzles(services, adelie):
    supply, deals = stock_of(services)[0], []
    for _ in range(4):
        game = (await supply.open_rated(member(adelie), PENGUIN)).saved.game
        assert cards_in_play(game.position) <= 20
        deals.append(game.setup.deal)
        await adelie.resign()
    assert deals[0] == starter(PENGUIN).setup.deal
    assert len(set(deals)) == 4


async def test_a_newcomer_gets_no_full_table_until_they_have_solved_enough(
    services, adelie, monkeypatch
):
    monkeypatch.setattr(rules, "NEWCOMER_PUZZLES", 1)
    (full,) = made(most_cards=52)
    assert cards_in_play(full.puzzle.position) > 20
    await stock_up(services, full)
    first = await rated(adelie)
    assert first.game.setup == starter(PENGUIN).setup
    await adelie.resign()
    assert not await rated(adelie)
    await stock_up(services)
    await adelie.play(*answer(await rated(adelie)))
    assert (await rated(adelie)).game.setup == full.setup


async def test_refilling_stops_at_the_reserve(services, adelie, monkeypatch):
    monkeypatch.setattr(stock, "RESERVE", 2)
    shelf = stock_of(services)
    while await services.database.read(stock.goal_to_make, adelie.id, PENGUIN, 20):
        await refill(shelf, adelie)
    full = await count(services)
    await refill(shelf, adelie)
    assert await count(services) == full >= 2


async def test_a_fruitless_refill_gives_up(services, adelie, monkeypatch):
    slices = []
    monkeypatch.setattr(PuzzleSource, "work", lambda self, seconds: slices.append(seconds))
    await refill(stock_of(services), adelie)
    assert len(slices) == stock.MOST_SLICES


async def test_two_processes_keep_one_puzzle_of_a_deal(services, second_process):
    await asyncio.gather(*(stock_up(one, *made(count=3)) for one in (services, second_process)))
    assert await count(services) == 3


async def test_the_next_puzzle_is_the_nearest_that_is_new(services, adelie):
    await stock_up(services, *made(count=3))
    for puzzle_id, mean in ((1, 2200), (2, 1400), (3, 1000)):
        change = puzzles.update().filter_by(id=puzzle_id).values(mean=mean)
        await services.database.write(lambda db, change=change: db.execute(change).rowcount)
    met = []
    while saved := await rated(adelie):
        met.append(saved.mode.puzzle.id)
        await adelie.resign()
    assert met == [2, 3, 1]
