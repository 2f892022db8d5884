"""A review's claims, each checked against a separate search of its own positions."""

import random
from functools import partial

import pytest

from bot.engine.game import Game, Setup
from bot.engine.options import legal_moves
from bot.engine.variants import PENGUIN, VARIANTS
from bot.features.study.review import REVIEWED_MOVES, Quality, Reviews
from bot.games.searches import Searches
from bot.metrics import Metrics
from bot.solver import search
from bot.solver.budgets import Budget
from bot.wording.scenes import scenes_of_game
from render.scene import Deck
from tests.features.acting import (
    losing_moves,
    shortest_moves,
)


@pytest.fixture
def review():
    searches = Searches(Metrics())
    yield partial(Reviews(searches).of, user_id=1)
    searches.close()


def careless_game(variant):
    """Mostly good moves, with some at random that are taken back if they lose."""
    game, dice = Game.new(Setup(variant, 2)), random.Random(1)
    line = shortest_moves(game.position)
    while line:
        if game.moves_made % 6 == 2:
            game = game.play(dice.choice(legal_moves(game.position)))
            if not (line := shortest_moves(game.position)) and not game.position.won:
                game = game.undo()
                line = shortest_moves(game.position)
        else:
            game = game.play(line.pop(0))
    return game


def true_cost(game, judgement):
    """The moves that one cost, or None if it lost the game."""
    before = game.history()[judgement.number - 1].before
    needed, left = (search.shortest(one.position) for one in (before, before.play(judgement.move)))
    assert needed.shortest
    return None if left.score is None else left.score + judgement.move.cost - needed.score


@pytest.mark.parametrize("variant", ["penguin", "eight-off"])
async def test_every_move_is_judged_exactly(review, variant):
    game = careless_game(VARIANTS[variant])
    judged = await review(game)
    assert [one.number for one in judged.moves] == list(range(1, game.moves_made + 1))
    assert judged.mistakes
    for one in judged.moves:
        cost = true_cost(game, one)
        expected = {None: Quality.LOSING, 0: Quality.BEST}.get(cost, Quality.COSTLY)
        assert (one.quality, one.extra) == (expected, cost or 0)


@pytest.mark.parametrize("work", [30, 300])
async def test_a_starved_review_claims_only_what_is_true(review, monkeypatch, work):
    monkeypatch.setattr(search, "assess", partial(search.assess, budget=Budget(8, work)))
    game = careless_game(PENGUIN)
    judged = (await review(game)).moves
    claims = [one for one in judged if one.quality is not Quality.UNPROVED]
    assert 0 < len(claims) < len(judged)
    for one in claims:
        cost = true_cost(game, one)
        if one.quality is Quality.COSTLY:
            assert cost is None or cost >= one.extra > 0
        else:
            assert cost == {Quality.BEST: 0, Quality.LOSING: None}[one.quality]


async def test_only_the_move_that_lost_is_blamed(review):
    game = Game.new(Setup(PENGUIN, 1))
    game = game.play_all(losing_moves(game.position))
    judged = await review(game.play(legal_moves(game.position)[0]))
    assert [one.quality for one in judged.moves[-2:]] == [Quality.LOSING, Quality.ALREADY_LOST]
    better = judged.mistakes[-1].before.move
    assert shortest_moves(game.undo().play(better).position)


async def test_an_empty_game_and_a_very_long_one(review, monkeypatch):
    monkeypatch.setattr(search, "assess", partial(search.assess, budget=Budget(1, 1)))
    game = Game.new(Setup(PENGUIN, 1))
    assert (await review(game)).moves == ()
    for _ in range(REVIEWED_MOVES + 50):
        game = game.play(legal_moves(game.position)[0]).undo()
    numbers = [one.number for one in (await review(game)).moves]
    assert numbers == list(range(numbers[0], game.moves_made + 1))
    assert len(numbers) <= REVIEWED_MOVES


async def test_each_move_on_the_score_has_one_judgement(review):
    game = Game.new(Setup(PENGUIN, 1, free_slips=1))
    wasted = next(move for move in legal_moves(game.position) if move.cost)
    game = game.play(wasted).undo().play(wasted).undo().play_all(shortest_moves(game.position))
    judged = await review(game)
    assert game.moves_made > game.score
    assert [one.score for one in judged.moves if one.on_score] == list(range(1, game.score + 1))
    assert scenes_of_game(game, "", Deck.TWO_COLOUR)[-1].status == f"Won in {game.score}"
