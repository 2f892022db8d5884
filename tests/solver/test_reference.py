"""Whole deals, against the answers of other solvers."""

from collections import Counter
from dataclasses import replace

import pytest

from bot.engine.deals import deal
from bot.engine.variants import PENGUIN, VARIANTS
from bot.solver.difficulty import fewest_cells, rate
from bot.solver.results import Difficulty, Verdict
from bot.solver.search import shortest, solve
from tests.solver import answers


@pytest.mark.parametrize("game", VARIANTS)
def test_verdicts(game):
    lost = answers.unwinnable(game)
    assert lost
    for number in sorted({*range(1, 101), *lost}):
        position = deal(VARIANTS[game], number)
        solution = solve(position)
        expected = Verdict.UNWINNABLE if number in lost else Verdict.WINNABLE
        assert solution.verdict is expected, number
        assert answers.wins(position, solution) == (number not in lost)


@pytest.mark.parametrize("game", ["penguin", "bakers", "eight-off", "seahaven"])
def test_par(game):
    pars = answers.pars(game)
    assert pars
    for number, par in pars.items():
        position = deal(VARIANTS[game], number)
        solution = shortest(position)
        assert (solution.score, solution.at_least, solution.shortest) == (par, par, True), number
        assert answers.wins(position, solution)


@pytest.mark.parametrize("number", [2, 3, 6, 7, 9])
def test_freecell_par_equals_the_published_optimum(number):
    position = deal(VARIANTS["freecell"], number)
    solution = shortest(position)
    assert (solution.score, solution.shortest) == (answers.FREECELL_OPTIMA[number], True)
    assert answers.wins(position, solution)


def test_fewest_cells():
    expected = answers.penguin_cells()
    assert {number: fewest_cells(PENGUIN, number) for number in expected} == expected
    assert fewest_cells(PENGUIN, min(answers.unwinnable("penguin"))) is None


def test_penguin_8602_is_won_by_building_on_the_beak():
    position = deal(PENGUIN, 8602)
    solution = shortest(position)
    assert (solution.score, solution.shortest) == (39, True)
    assert any(len(step.after.find(position.beak)[1]) > 1 for step in solution.line)
    assert solve(position).verdict is Verdict.WINNABLE


@pytest.mark.parametrize("number", [276, 278])
def test_bakers_deals_that_careless_pruning_loses(number):
    position = deal(VARIANTS["bakers"], number)
    assert answers.wins(position, solve(position))


def test_freecell_11982_needs_a_fifth_cell():
    freecell = VARIANTS["freecell"]
    assert shortest(deal(freecell, 11982)).verdict is Verdict.UNWINNABLE
    roomier = deal(replace(freecell, cells=5), 11982)
    assert answers.wins(roomier, solve(roomier))


@pytest.mark.parametrize("game", VARIANTS)
def test_every_game_has_deals_at_every_difficulty(game):
    levels = Counter(rate(VARIANTS[game], number) for number in range(101, 161))
    assert all(2 <= levels[level] <= 30 for level in Difficulty)
