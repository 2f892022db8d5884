"""No pruning rule is taken on trust: every position of small endgames, against a brute force.

Each game is also played with three or four columns, where few cards make a hard endgame. For a
deeper run, set ENDGAME_POSITIONS to 20000 or so, and ENDGAME_SEED to any number.
"""

import os
import random
from dataclasses import replace
from functools import cache

import pytest

from bot.engine import rules
from bot.engine.deals import deal
from bot.engine.options import legal_moves
from bot.engine.variants import VARIANTS, Build, EmptyColumn, RunLimit, Variant
from bot.solver.budgets import Budget
from bot.solver.difficulty import rate
from bot.solver.encoding import encode
from bot.solver.kernel.best_first import NO_LIMIT, Goal
from bot.solver.results import Verdict
from bot.solver.search import assess, shortest, solve
from bot.solver.strategies import A_STAR, PROOF
from bot.solver.workspace import Workspace
from tests.solver.answers import wins
from tests.solver.brute_force import endgame, key, solved_endgames

POSITIONS = int(os.environ.get("ENDGAME_POSITIONS", "300"))
SEED = int(os.environ.get("ENDGAME_SEED", "1"))
AMPLE = Budget(megabytes=4, work=1_000_000)
WHOLE_TABLE, PART_OF_A_TABLE = 1 << 30, 6  # entries

# Games that the solver has never heard of, with rules in new combinations.
PUFFIN = Variant(
    "puffin", "Puffin", 9, 5, Build.ALTERNATING_COLOURS, EmptyColumn.ANY_CARD, RunLimit.FREE_CELLS,
    dealt_to_cells=1, has_beak=True,
)  # fmt: skip
AUK = Variant("auk", "Auk", 8, 5, Build.ALTERNATING_COLOURS, EmptyColumn.LAST_RANK, RunLimit.NONE)

every_game = pytest.mark.parametrize(
    "variant", [*VARIANTS.values(), PUFFIN, AUK], ids=lambda variant: variant.id
)


@cache
def endgames(variant):
    return [
        scores
        for columns in (variant.columns, 4, 3)
        for scores in solved_endgames(
            replace(variant, columns=columns), SEED, POSITIONS, most=POSITIONS // 4
        )
    ]


def cases(variant):
    return [case for scores in endgames(variant) for case in scores.items()]


def assert_exact(solution, par, position):
    verdict = Verdict.UNWINNABLE if par is None else Verdict.WINNABLE
    assert (solution.verdict, solution.score) == (verdict, par), position
    assert par is None or (solution.shortest and solution.at_least == par), position


def assert_true(solution, par, position):
    """Whatever is claimed, however little, is so."""
    if par is None:
        assert solution.verdict is not Verdict.WINNABLE, position
        return
    assert solution.verdict is not Verdict.UNWINNABLE, position
    assert solution.at_least <= par, position
    assert not solution.shortest or solution.score == par, position
    assert solution.verdict is Verdict.UNKNOWN or wins(position, solution), position


@every_game
def test_verdict_and_par(variant):
    for position, par in cases(variant):
        assert_exact(shortest(position, AMPLE), par, position)
    assert {None, 0, 1, 2, 3, 4} <= {par for _, par in cases(variant)}


def assert_the_bound_allows_par(pars):
    """With no move to spare, a bound that is too high anywhere on the way loses the win."""
    workspace, raised = Workspace(AMPLE.megabytes), 0
    for position, par in pars:
        problem, goal = encode(position), Goal(par + 1, par, AMPLE.work)
        for entries in (WHOLE_TABLE, PART_OF_A_TABLE):
            outcome = workspace.run(problem, PROOF, goal, entries)
            assert (outcome.win is not None, outcome.score) == (True, par), position
        plain, with_deadlocks = (
            workspace.run(problem, PROOF, Goal(NO_LIMIT, 0, work=0), entries).at_least
            for entries in (0, WHOLE_TABLE)
        )
        assert plain <= with_deadlocks <= par, position
        raised += plain < with_deadlocks
    assert raised


@every_game
def test_deadlocks_never_raise_the_bound_above_par(variant):
    assert_the_bound_allows_par(case for case in cases(variant) if case[1] is not None)


@every_game
def test_nor_do_they_in_endgames_too_large_for_the_brute_force(variant):
    """Here par is from a search that counts no deadlocks, and the cards make many more of them."""
    chance, workspace, pars = random.Random(SEED), Workspace(AMPLE.megabytes), []
    while len(pars) < POSITIONS:
        position = endgame(variant, chance, chance.randint(14, 26))
        outcome = workspace.run(encode(position), A_STAR, Goal(NO_LIMIT, 0, work=20_000))
        if outcome.win and outcome.at_least == outcome.score:
            pars.append((position, outcome.score))
    assert_the_bound_allows_par(pars)


@every_game
def test_a_first_win_claims_only_what_is_true(variant):
    for position, par in cases(variant)[::5]:
        solution = solve(position, AMPLE)
        assert solution.verdict is not Verdict.UNKNOWN
        assert_true(solution, par, position)


@every_game
def test_a_starved_search_claims_only_what_is_true(variant):
    chance, unproved = random.Random(SEED), 0
    for position, par in cases(variant)[::3]:
        solution = shortest(position, Budget(megabytes=1, work=chance.randint(1, 40)))
        assert_true(solution, par, position)
        unproved += par is not None and not solution.shortest
    assert unproved


@every_game
def test_a_played_line_is_assessed_as_its_positions_are(variant):
    chance = random.Random(SEED)
    for scores in endgames(variant):
        pars = {key(position): par for position, par in scores.items()}
        line = [next(iter(scores))]
        while len(line) < 8 and (moves := legal_moves(line[-1])):
            line.append(rules.play(line[-1], chance.choice(moves)).after)
        starved = Budget(megabytes=1, work=chance.randint(1, 40))
        for position, exact, rough in zip(
            line, assess(line, AMPLE), assess(line, starved), strict=True
        ):
            assert_exact(exact, pars[key(position)], position)
            assert_true(exact, pars[key(position)], position)
            assert_true(rough, pars[key(position)], position)


@pytest.mark.parametrize("variant", [PUFFIN, AUK], ids=lambda variant: variant.id)
def test_a_new_record_is_solved_and_rated_from_the_deal(variant):
    position = deal(variant, 1)
    assert wins(position, solve(position))
    assert rate(variant, 1) is not None
