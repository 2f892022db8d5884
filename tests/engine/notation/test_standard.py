"""Pasted solutions in standard notation."""

import pytest

from bot.engine import rules
from bot.engine.notation import Refused, looks_like_move, read
from tests.engine.boards import board, cards, move, saying, start
from tests.engine.solutions import (
    BAKERS_2,
    EIGHT_OFF_2,
    FREECELL_1,
    FREECELL_1_EXTENDED,
    SEAHAVEN_2,
    without_automatic_moves,
)

SOLUTIONS = [
    pytest.param("freecell", 1, FREECELL_1, id="freecell"),
    pytest.param("freecell", 1, FREECELL_1_EXTENDED, id="freecell with counts"),
    pytest.param("bakers", 2, BAKERS_2, id="bakers"),
    pytest.param("eight-off", 2, EIGHT_OFF_2, id="eight-off"),
    pytest.param("seahaven", 2, SEAHAVEN_2, id="seahaven"),
]


@pytest.mark.parametrize(("game", "number", "text"), SOLUTIONS)
def test_a_solution_that_spells_out_every_move_wins(game, number, text):
    position = start(game, number)
    reading = read(position, text)
    assert looks_like_move(position, text)
    for step in reading.steps:
        assert step == rules.play(position, step.move)
        position = step.after
    assert position.won
    assert reading.skipped


@pytest.mark.parametrize(("game", "number", "text"), SOLUTIONS)
def test_a_solution_that_leaves_out_automatic_moves_wins(game, number, text):
    position = start(game, number)
    shortened = without_automatic_moves(read(position, text).steps)
    assert len(shortened.split()) < len(text.split())
    assert read(position, shortened).steps[-1].after.won


def test_a_solution_may_assume_that_an_ace_went_home_as_it_was_dealt():
    position = start("bakers", 2)
    opening, *rest = read(position, BAKERS_2).steps
    assert opening.move == move("AS^")
    assert read(position, without_automatic_moves(rest)).steps[-1].after.won


@pytest.mark.parametrize("separator", [", ", "\r\n", "  "])
def test_case_and_separators_make_no_difference(separator):
    text = separator.join(FREECELL_1.upper().split())
    assert read(start("freecell"), text) == read(start("freecell"), FREECELL_1)


def test_words_are_never_cards():
    assert read(start(), "3d 25 6a").moves == (move("TCD"), move("8C5"), move("2HA"))


def test_a_short_list_with_commas_may_still_name_a_card():
    assert read(start(), "25, 53, 2h").moves[-1] == move("2HA")


def test_the_longest_run_goes_unless_a_later_move_needs_a_shorter_one():
    position = board("freecell", "7D 9C 8H 7S | - | TH | 9D")
    assert read(position, "12 4a 3b").moves[0] == move("9C2")
    assert read(position, "12 13 4a").moves[:2] == (move("8H2"), move("9C3"))


def test_a_move_home_may_be_one_that_has_just_happened():
    reading = read(start(), "6a 6h 6b")
    assert (reading.moves, reading.skipped) == ((move("2HA"), move("THB")), cards("QS"))


def test_a_mistake_is_named_by_its_place_in_the_solution():
    words = FREECELL_1.split()
    words[40] = "12"
    with saying(Refused, r"^Move 41 \(“12”\): ") as caught:
        read(start("freecell"), " ".join(words))
    assert caught.value.suggestion is None
