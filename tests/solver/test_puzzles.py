"""NewPuzzle puzzles, checked against the brute force and against players who do not think."""

from dataclasses import astuple
from functools import cache
from itertools import pairwise
from types import SimpleNamespace

import pytest

from bot.engine.deals import deal
from bot.engine.moves import Move
from bot.engine.options import best_of, legal_moves
from bot.engine.rules import play
from bot.engine.variants import PENGUIN, VARIANTS
from bot.features.play import controls
from bot.solver import search
from bot.solver.puzzles import instinct, proofs
from bot.solver.puzzles.difficulty import starting_rating
from bot.solver.puzzles.generator import PuzzleGenerator
from bot.solver.puzzles.judging import judge
from bot.solver.puzzles.model import DEALS, SAVE_THE_GAME, Aim, Goal, Standing
from bot.solver.results import Verdict
from tests.engine.boards import wander
from tests.solver.brute_force import key, true_scores

KINDS = [*((game, 3, 2) for game in VARIANTS), ("penguin", 4, 8), ("penguin", 10, 2)]


def take(generator, count, seconds=1):
    found = []
    while len(found) < count:
        assert generator.barren_deals < 500
        found += filter(None, [generator.work(seconds)])
    return found


@cache
def made(game, moves, count):
    goal = Goal(Aim.WIN_IN, moves) if moves else SAVE_THE_GAME
    return take(PuzzleGenerator(VARIANTS[game], goal, 1), count)


def after(position, moves):
    for move in moves:
        position = play(position, move).after
    return position


def wins_within(start, moves):
    """By trying everything, with no help from the solver."""
    seen, unexplored = set(), [(start, moves)]
    while unexplored:
        position, left = unexplored.pop()
        if position.won:
            return True
        for move in legal_moves(position):
            if move.cost <= left:
                reached = play(position, move).after
                if (name := (key(reached), left - move.cost)) not in seen:
                    seen.add(name)
                    unexplored.append((reached, left - move.cost))
    return False


def first_button(position):
    """The first move that the real board offers."""
    summary = SimpleNamespace(id=1, revision=0)
    view = SimpleNamespace(summary=summary, position=position, hint=None)
    offer = controls.on_offer(position)
    offered = [
        *controls.column_buttons(view, offer, None),
        *controls.cell_buttons(view, offer.moves, None),
    ]
    return [Move.from_code(astuple(one.action)[-1]) for one in offered if not one.disabled][:1]


def most_natural(position):
    return best_of(position, legal_moves(position))


@pytest.mark.parametrize(("game", "moves", "count"), KINDS)
def test_a_puzzle_comes_from_its_deal_and_its_line_wins_in_the_stated_moves(game, moves, count):
    for each in made(game, moves, count):
        puzzle = each.puzzle
        assert after(deal(VARIANTS[game], each.deal), each.opening) == puzzle.position
        assert after(puzzle.position, puzzle.line).won
        assert sum(move.cost for move in puzzle.line) == puzzle.goal.moves == moves
        assert judge(puzzle.position, puzzle.goal, puzzle.line).standing is Standing.REACHED


@pytest.mark.parametrize("game", VARIANTS)
def test_nothing_wins_sooner(game):
    position = made(game, 3, 2)[0].puzzle.position
    assert not wins_within(position, 2)


@pytest.mark.parametrize(("game", "moves", "count"), KINDS)
def test_at_most_a_third_of_first_moves_work(game, moves, count):
    for each in made(game, moves, count):
        steps = [play(each.puzzle.position, move) for move in legal_moves(each.puzzle.position)]
        working = [s for s in steps if search.shortest(s.after).score == moves - s.move.cost]
        assert 0 < 3 * len(working) <= len(steps)


@pytest.mark.parametrize(
    ("game", "moves", "first_deal"),  # deals that soon give a puzzle small enough
    [("penguin", 3, 495), ("penguin", 4, 55), ("penguin", 4, 225), ("seahaven", 3, 449)],
)
def test_the_stated_minimum_is_the_brute_forces(game, moves, first_deal):
    generator, scores = PuzzleGenerator(VARIANTS[game], Goal(Aim.WIN_IN, moves), first_deal), None
    while not scores:
        assert generator.next_deal < first_deal + 1000
        position = take(generator, 1)[0].puzzle.position
        scores = true_scores(position, 500)
    assert scores[position] == moves


@pytest.mark.parametrize("player", [first_button, most_natural])
@pytest.mark.parametrize(("game", "moves", "count"), KINDS)
def test_a_player_who_does_not_think_fails(game, moves, count, player):
    for each in made(game, moves, count):
        position, spent = each.puzzle.position, 0
        while spent <= moves and (choices := player(position)):
            position, spent = play(position, choices[0]).after, spent + choices[0].cost
        assert not (position.won and spent <= moves)


@pytest.mark.parametrize("game", VARIANTS)
def test_the_filters_first_button_is_the_boards(game):
    for step in (step for seed in range(1, 6) for step in wander(VARIANTS[game], seed, 60)):
        assert instinct.first_button(step.after)[:1] == first_button(step.after)


def test_every_move_of_a_try_is_judged_without_the_rest_of_the_budget(monkeypatch):
    puzzle = made("penguin", 10, 2)[0].puzzle
    monkeypatch.setattr(proofs, "QUICK", proofs.AT_A_GLANCE)
    for length in range(len(puzzle.line)):
        position = after(puzzle.position, puzzle.line[:length])
        for move in legal_moves(position):
            judgement = judge(puzzle.position, puzzle.goal, [*puzzle.line[:length], move])
            assert judgement.played == length + 1
            assert not (judgement.lost and move == puzzle.line[length])


def test_themes_vary():
    themes = [each.puzzle.theme for each in made("penguin", 4, 8)]
    assert None not in themes
    assert all(one != other for one, other in pairwise(themes))
    assert len(set(themes)) >= 3


def test_longer_puzzles_start_with_higher_ratings():
    short, long = (
        [starting_rating(each.puzzle.difficulty, mean=25, deviation=8) for each in kind]
        for kind in (made("penguin", 3, 2), made("penguin", 10, 2))
    )
    assert max(short) < 25 < min(long)


def test_only_one_move_saves_the_game():
    for each in made("penguin", 0, 2):
        position, (saving,) = each.puzzle.position, each.puzzle.line
        assert after(deal(PENGUIN, each.deal), each.opening) == position
        assert saving not in first_button(position) + most_natural(position)
        assert len(legal_moves(position)) >= 5
        for move in legal_moves(position):
            verdict = search.solve(play(position, move).after).verdict
            assert verdict is (Verdict.WINNABLE if move == saving else Verdict.UNWINNABLE)
            standing = judge(position, SAVE_THE_GAME, [move]).standing
            assert standing is (Standing.REACHED if move == saving else Standing.UNWINNABLE)


def test_the_shortest_slices_make_the_same_puzzles():
    generator = PuzzleGenerator(PENGUIN, Goal(Aim.WIN_IN, 4), 1)
    assert generator.work(0) is None
    assert take(generator, 3, seconds=0) == made("penguin", 4, 8)[:3]
    assert generator.next_deal == made("penguin", 4, 8)[2].deal + 1


def test_after_the_last_deal_comes_the_first():
    found = take(PuzzleGenerator(PENGUIN, Goal(Aim.WIN_IN, 4), DEALS[-1]), 2)
    assert 1 <= found[-1].deal < 1000


@pytest.mark.parametrize(
    ("goal", "first_deal"),
    [
        (Goal(Aim.WIN_IN, 2), 1),
        (Goal(Aim.WIN_IN, 11), 1),
        (Goal(Aim.BEST_MOVE, 4), 1),
        (SAVE_THE_GAME, 0),
        (SAVE_THE_GAME, 1_000_001),
    ],
)
def test_a_generator_refuses_what_it_cannot_make(goal, first_deal):
    with pytest.raises(ValueError, match=r"puzzles are made|come from deals"):
        PuzzleGenerator(PENGUIN, goal, first_deal)
