"""Judgements, and puzzles from mistakes, against the brute force."""

from functools import cache

import pytest

from bot.engine.deals import deal
from bot.engine.errors import RuleError
from bot.engine.moves import Move, column
from bot.engine.options import legal_moves
from bot.engine.rules import play
from bot.engine.variants import PENGUIN, VARIANTS
from bot.solver import search
from bot.solver.budgets import Budget
from bot.solver.puzzles import proofs
from bot.solver.puzzles.criteria import from_mistake
from bot.solver.puzzles.judging import judge
from bot.solver.puzzles.model import SAVE_THE_GAME, Aim, Goal, Judgement, Standing, Unproved
from tests.engine.boards import board, move
from tests.solver.brute_force import key, solved_endgames


@cache
def true_moves(game):
    """Winnable positions with their par, and the par after each of their moves."""
    rows = []
    for scores in solved_endgames(VARIANTS[game], seed=2, total=500, most=300):
        pars = {key(position): par for position, par in scores.items()}
        for position, par in list(scores.items())[::5]:
            if par is not None:
                moves = legal_moves(position)
                rows.append((position, par, {m: pars[key(play(position, m).after)] for m in moves}))
    return rows


@pytest.mark.parametrize("game", VARIANTS)
def test_each_move_is_judged_as_the_brute_force_judges_it(game):
    met = set()
    for position, par, moves in true_moves(game):
        for each, needs in moves.items():
            if needs is None:
                expected = Judgement(Standing.UNWINNABLE, 1)
            elif extra := needs + each.cost - par:
                expected = Judgement(Standing.TOO_LONG, 1, needs, extra)
            elif play(position, each).after.won:
                expected = Judgement(Standing.REACHED, 1, 0)
            else:
                expected = Judgement(Standing.REACHABLE, 1, needs)
            assert judge(position, Goal(Aim.WIN_IN, par), [each]) == expected
            met.add(expected.standing)
    assert met >= {Standing.REACHED, Standing.REACHABLE, Standing.TOO_LONG}


def test_a_mistake_makes_a_puzzle_that_only_better_moves_solve():
    aims = set()
    for position, par, moves in (row for game in VARIANTS for row in true_moves(game)[::2]):
        best = {each for each, needs in moves.items() if needs == par - each.cost}
        keeping = {each for each, needs in moves.items() if needs is not None}
        for mistake in [*list(best)[:1], *list(keeping - best)[:1], *(set(moves) - keeping)]:
            puzzle = from_mistake(position, mistake)
            if mistake in best:
                assert puzzle is None
                continue
            costly = mistake in keeping
            assert puzzle.goal == (Goal(Aim.BEST_MOVE, par) if costly else SAVE_THE_GAME)
            standings = {each: judge(position, puzzle.goal, [each]).standing for each in moves}
            solving = {each for each in moves if standings[each] is Standing.REACHED}
            assert solving == (best if costly else keeping)
            assert puzzle.line[0] in solving
            aims.add(puzzle.goal.aim)
    assert aims == {Aim.BEST_MOVE, Aim.KEEP_THE_WIN}


def costly_first_move():
    position = deal(PENGUIN, 1)
    moves = legal_moves(position)
    return position, next(m for m in moves if search.shortest(play(position, m).after).score > 29)


def test_a_mistake_far_from_the_end():
    position, mistake = costly_first_move()
    puzzle = from_mistake(position, mistake)
    assert puzzle.goal == Goal(Aim.BEST_MOVE, 30)
    assert judge(position, puzzle.goal, puzzle.line) == Judgement(Standing.REACHED, 1, 29)
    assert judge(position, puzzle.goal, [mistake]).standing is Standing.TOO_LONG


def test_what_cannot_be_proved_is_neither_made_nor_guessed(monkeypatch):
    position, mistake = costly_first_move()
    monkeypatch.setattr(proofs, "AT_A_GLANCE", Budget(32, 10))
    monkeypatch.setattr(proofs, "QUICK", Budget(32, 20))
    assert from_mistake(position, mistake) is None
    with pytest.raises(Unproved):
        judge(position, Goal(Aim.BEST_MOVE, 30), [mistake])


LAST_HEARTS = board("bakers", "TH JH|QH|-|-|-|-|-|-", "KH - - -", home="KC KD 9H KS")


def test_a_try_stands_open_before_its_first_move():
    assert judge(LAST_HEARTS, Goal(Aim.WIN_IN, 1), []) == Judgement(Standing.REACHABLE, 0, 1)


def test_the_first_move_that_loses_ends_the_try():
    judgement = judge(LAST_HEARTS, Goal(Aim.WIN_IN, 1), [move("KH3"), move("JH2")])
    assert judgement == Judgement(Standing.TOO_LONG, played=1, needs=1, extra=1)


def test_sliding_a_whole_column_aside_does_not_save_the_game():
    slide = Move(LAST_HEARTS.columns[1][0], column(4))
    assert judge(LAST_HEARTS, SAVE_THE_GAME, [slide]).standing is Standing.REACHABLE


def test_an_illegal_move_is_the_engines_to_refuse():
    with pytest.raises(RuleError):
        judge(LAST_HEARTS, Goal(Aim.WIN_IN, 1), [move("TH^")])
