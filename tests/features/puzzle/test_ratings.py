"""Members of known strength meet puzzles whose measured difficulty is only roughly right."""

from random import Random
from statistics import fmean

import pytest

from bot.features.puzzle.ratings import NEWCOMER, after_try, of_new_puzzle, suited_to

STRENGTHS = 1000, 1250, 1500, 1750, 2000


def simulate(seed, rounds):
    chance = Random(seed)
    puzzles = [of_new_puzzle(chance.uniform(0, 26)) for _ in range(400)]
    truly = [chance.gauss(puzzle.mean, 150) for puzzle in puzzles]
    members, results = dict.fromkeys(STRENGTHS, NEWCOMER), []
    unseen = {strength: set(range(len(puzzles))) for strength in STRENGTHS}
    for strength in STRENGTHS * rounds:
        wanted = suited_to(members[strength])
        _, met = min((abs(puzzles[one].mean - wanted), one) for one in unseen[strength])
        unseen[strength].remove(met)
        results.append(chance.random() < 1 / (1 + 10 ** ((truly[met] - strength) / 400)))
        members[strength], puzzles[met] = after_try(members[strength], puzzles[met], results[-1])
    return [member.mean for member in members.values()], fmean(results)


@pytest.mark.parametrize("seed", range(5))
def test_members_end_up_in_order_of_strength(seed):
    ratings, solved = simulate(seed, rounds=60)
    assert ratings == sorted(ratings)
    assert ratings == pytest.approx(STRENGTHS, abs=200)
    assert 0.5 < solved < 0.7


def test_a_harder_puzzle_gains_more_and_costs_less():
    for solved in (True, False):
        easy, hard = (after_try(NEWCOMER, of_new_puzzle(bits), solved)[0] for bits in (7, 20))
        assert easy.mean < hard.mean
        assert (easy.mean > NEWCOMER.mean) == (hard.mean > NEWCOMER.mean) == solved
