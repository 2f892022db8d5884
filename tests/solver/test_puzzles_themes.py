"""Themes and difficulty, on boards with only the columns and cells that are drawn."""

from math import log2

import pytest

from bot.engine.variants import VARIANTS
from bot.solver import search
from bot.solver.puzzles.difficulty import difficulty
from bot.solver.puzzles.model import Aim, Theme
from bot.solver.puzzles.proofs import Prover, finish
from bot.solver.puzzles.solutions import explore, fork_at
from bot.solver.puzzles.themes import theme_of
from tests.engine.boards import board


def solutions(columns, cells, home, beak="AS", game="penguin"):
    width = columns.count("|") + 1
    position = board(game, columns + "|-" * (VARIANTS[game].columns - width), cells, home, beak)
    position = position._replace(
        columns=position.columns[:width], cells=position.cells[: len(cells.split())]
    )
    prover = Prover(patient=False)
    root = finish(fork_at(prover, position, search.shortest(position).score))
    finish(explore(prover, root))
    return root


@pytest.mark.parametrize(
    ("columns", "cells", "home", "theme"),
    [
        (
            "KD 2S AS|3S QD QH KS|KH QS JS TS 9S 8S 7S 6S 5S 4S",
            "",
            "KC JD JH",
            Theme.LEAVE_THE_BEAK,
        ),
        ("9H KH|TH|QH JH", "", "KC KD 8H KS", Theme.EMPTY_A_COLUMN),
        ("8H KH 9H|QH JH", "TH", "KC KD 7H KS", Theme.FREE_A_CELL),
        ("TH QH JH|KH", "", "KC KD 9H KS", Theme.MOVE_A_RUN),
        ("QH KH|-", "", "KC KD JH KS", Theme.USE_THE_SPACE),
        ("QH KH", "-", "KC KD JH KS", Theme.FILL_THE_CELLS),
        ("JH KH|QH", "- -", "KC KD TH KS", Theme.DIG_FIRST),  # the Queen would bury the Jack
        ("9H TH JS QH KS JH|KH QS", "- -", "KC KD 8H TS", Theme.THERE_AND_BACK),
        ("QH KH|-", "-", "KC KD JH KS", None),  # the cell and the space are both avoidable
    ],
)
def test_a_theme_is_what_no_solution_avoids(columns, cells, home, theme):
    assert theme_of(solutions(columns, cells, home)) is theme


def test_the_wrap_is_a_king_on_an_ace():
    root = solutions("QH KH|4H 3H 2H AH", "", "4C 4D JH 4S", beak="5S")
    assert theme_of(root) is Theme.USE_THE_WRAP


def test_a_king_is_held_back_to_take_a_queen():
    root = solutions("JH QH KC|KH KS", "", "QC KD TH QS", beak="", game="freecell")
    assert theme_of(root) is Theme.HOLD_BACK


def test_a_queen_refuses_her_king_since_he_covers_what_is_wanted():
    root = solutions("KC QS 9H QH KH|JH QC TH KS", "- -", "JC KD 8H JS", beak="", game="freecell")
    assert theme_of(root) is Theme.REFUSE_A_BUILD


def test_plain_digging_through_a_run_is_not_splitting_it():
    assert theme_of(solutions("JH KH QH", "- -", "KC KD TH KS")) is Theme.FILL_THE_CELLS


def test_a_run_is_split_to_reach_the_beak():
    # The King must leave the beak, on which it is built, for the empty column.
    root = solutions("2S AS KS|-|QS JS TS 9S 8S 7S 6S 5S 4S 3S", "", "KC KD KH")
    assert theme_of(root) is Theme.SPLIT_A_RUN


def test_difficulty_is_the_odds_against_a_guess_and_a_bit_for_four_cards():
    # Building the Queen wins, and each of two cell moves is half as likely. One of them wins too.
    root = solutions("JH QH|KH", "-", "KC KD TH KS")
    assert difficulty(root, Aim.WIN_IN) == round(-log2(1.5 / 2) + (3 - 30) / 4, 2)
