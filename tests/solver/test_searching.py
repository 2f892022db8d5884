"""The parts of the search for par, each on a position where it decides the answer."""

import pytest

from bot.engine.cards import CARDS, DECK, Suit
from bot.engine.deals import deal
from bot.engine.position import Position
from bot.engine.variants import VARIANTS
from bot.solver.encoding import encode, replay
from bot.solver.kernel.best_first import NO_LIMIT, Goal
from bot.solver.search import shortest
from bot.solver.strategies import BEAMS, PROOF
from bot.solver.workspace import Workspace

FREECELL = VARIANTS["freecell"]
WHOLE_TABLE, AMPLE = 1 << 30, 10**8


def ending(*columns):
    """FreeCell, with every other card home."""
    piles = [tuple(CARDS[code] for code in column.split()) for column in columns]
    gone = set(DECK).difference(*piles)
    home = tuple(sum(card.suit is suit for card in gone) for suit in Suit)
    return Position(FREECELL, (*piles, *[()] * (8 - len(piles))), (None,) * 4, home)


@pytest.mark.parametrize(
    ("columns", "bound"),
    [
        (["QH KH", "QS KS"], 2),  # each covers its own suit
        (["QH KS", "QS KH"], 1),  # they wait for each other, and either may move
        (["QH KS", "QS KD", "QD KH"], 1),
        (["QH KS", "QS KH", "QD KC", "QC KD"], 2),
    ],
)
def test_each_deadlock_counts_one_move(columns, bound):
    goal = Goal(NO_LIMIT, 0, work=0)
    assert Workspace(1).run(encode(ending(*columns)), PROOF, goal, WHOLE_TABLE).at_least == bound


def test_runs_shorten_a_proof():
    """Without them, it takes over 800,000 positions."""
    outcome = Workspace(8).run(encode(deal(FREECELL, 6)), PROOF, Goal(23, 0, 400_000), WHOLE_TABLE)
    assert (outcome.win, outcome.at_least) == (None, 23)


def test_a_search_that_outgrows_its_memory_still_proves_and_finds_par():
    """A megabyte holds 23,000 positions, and these meet over twice as many."""
    position = deal(FREECELL, 9)
    outcome = Workspace(1).run(encode(position), PROOF, Goal(29, 0, AMPLE), WHOLE_TABLE)
    assert (outcome.win, outcome.at_least) == (None, 29)
    position = deal(FREECELL, 2)
    outcome = Workspace(1).run(encode(position), PROOF, Goal(22, 0, AMPLE), WHOLE_TABLE)
    assert sum(step.move.cost for step in replay(position, outcome.win)) == outcome.at_least == 21


def test_a_beam_proves_nothing_about_what_it_passed_over():
    goal = Goal(NO_LIMIT, 0, AMPLE, width=30)
    outcome = Workspace(1).run(encode(deal(FREECELL, 7)), BEAMS[0], goal, WHOLE_TABLE)
    assert outcome.at_least < 24 < outcome.score


def test_a_proof_that_grows_slowly_is_made_however_far_the_bound_is_from_par():
    solution = shortest(deal(VARIANTS["seahaven"], 99))
    assert (solution.score, solution.shortest) == (29, True)
