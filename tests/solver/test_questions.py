"""What hints and reviews rely on, in whole games."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.engine import rules
from bot.engine.deals import deal
from bot.engine.options import legal_moves
from bot.engine.variants import PENGUIN, VARIANTS
from bot.solver.budgets import MOST_MEGABYTES, Budget
from bot.solver.results import Verdict
from bot.solver.search import assess, shortest, solve
from tests.solver.answers import wins

FREECELL = VARIANTS["freecell"]


def positions_of(line):
    return [line[0].before, *(step.after for step in line)]


@pytest.mark.parametrize("game", ["penguin", "bakers", "eight-off", "seahaven"])
def test_assess_agrees_with_shortest(game):
    """A wasteful win, then the same game thrown away by random moves."""
    line = positions_of(solve(deal(VARIANTS[game], 3)).line)
    lost, chance = line[:6], random.Random(1)
    while len(lost) < 20 and (moves := legal_moves(lost[-1])):
        lost.append(rules.play(lost[-1], chance.choice(moves)).after)
    for positions in (line, lost):
        for position, assessed in zip(positions, assess(positions), strict=True):
            alone = shortest(position)
            assert (assessed.verdict, assessed.score) == (alone.verdict, alone.score)
            assert assessed.shortest == wins(position, assessed) == (alone.score is not None)


def test_assess_carries_nothing_between_unrelated_positions():
    positions = [deal(PENGUIN, number) for number in (1126, 1, 3)]
    assert [solution.score for solution in assess(positions)] == [None, 30, 18]
    assert assess([]) == []


def test_a_won_game_is_assessed_as_winnable_throughout_on_any_budget():
    positions = positions_of(solve(deal(FREECELL, 1)).line)
    solutions = assess(positions, Budget(megabytes=1, work=1))
    assert all(map(wins, positions, solutions))
    assert not solutions[0].shortest


def test_asking_again_after_each_move_follows_a_shortest_line():
    position, left = deal(PENGUIN, 2), 22
    while not position.won:
        solution = shortest(position)
        assert solution.score == left
        position, left = solution.line[0].after, left - solution.line[0].move.cost
    assert shortest(position).score == left == 0


@pytest.mark.parametrize("ask", [solve, shortest])
@pytest.mark.parametrize("number", [1, 11982], ids=["winnable", "unwinnable"])
def test_the_verdict_is_unknown_when_work_runs_out(ask, number):
    solution = ask(deal(FREECELL, number), Budget(megabytes=8, work=20))
    assert solution.verdict is Verdict.UNKNOWN
    assert (solution.line, solution.score, solution.shortest) == ((), None, False)


def test_the_verdict_is_unknown_when_memory_runs_out():
    position = deal(FREECELL, 517776)
    assert solve(position, Budget(megabytes=1, work=10**9)).verdict is Verdict.UNKNOWN
    assert solve(position, Budget(megabytes=64, work=10**9)).verdict is Verdict.UNWINNABLE


def test_an_unproved_line_is_shortened_but_not_called_par():
    position = deal(FREECELL, 1)
    solution = shortest(position, Budget(megabytes=8, work=200_000))
    assert wins(position, solution)
    assert not solution.shortest
    assert 0 < solution.at_least < solution.score < solve(position).score


@pytest.mark.parametrize(("megabytes", "work"), [(0, 1), (MOST_MEGABYTES + 1, 1), (1, 0)])
def test_a_budget_out_of_range_is_refused(megabytes, work):
    with pytest.raises(ValueError, match="A search"):
        Budget(megabytes, work)


def test_answers_are_the_same_in_any_order_and_from_any_thread():
    positions = [deal(PENGUIN, number) for number in range(1, 13)]
    alone = [shortest(position).line for position in positions]
    with ThreadPoolExecutor(3) as pool:
        together = [solution.line for solution in pool.map(shortest, positions[::-1])]
    assert together[::-1] == alone
