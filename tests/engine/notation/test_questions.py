import pytest

from bot.engine.notation import Ambiguous, Unreadable, read
from bot.wording.refusals import reading_labels, why
from tests.engine.boards import board, move, saying, start


def question(position, text, **options):
    with pytest.raises(Ambiguous) as caught:
        read(position, text, **options)
    return caught.value


def choices(error):
    return [" ".join(move.code for move in reading.moves) for reading in error.readings]


@pytest.mark.parametrize("text", ["3d", "3 D"])
def test_a_card_or_a_column_to_a_cell(text):
    error = question(start(), text)
    assert choices(error) == ["3DA", "TCD"]
    assert tuple(reading_labels(error)) == ("Column 1: 3♦ → cell A", "Column 3: 10♣ → cell D")
    assert all(label in why(error) for label in reading_labels(error))


def test_readings_are_whole_and_labels_show_only_where_they_differ():
    error = question(start(), "25, 3d, 6 to cell")
    assert choices(error) == ["8C5 3DA 2HB", "8C5 TCD 2HA"]
    assert tuple(reading_labels(error)) == ("Column 1: 3♦ → cell A", "Column 3: 10♣ → cell D")
    assert why(error).startswith("Move 2 (“3d”)")


def test_a_later_move_can_settle_the_doubt():
    position = board("freecell", "7D 9C 8H 7S | - | TH")
    assert read(position, "1 to 2, 9c from 1 to 3, 8h from 2 to 3").moves[0] == move("8H2")


@pytest.mark.parametrize(
    ("game", "text", "plays"),
    [
        ("penguin", "4d", "6SD"),
        ("penguin", "4 D", "6SD"),
        ("penguin", "from 4d", "6SD"),
        ("penguin", "25, 53, 4d", "8C5 9C3 6SD"),
        ("penguin", "3d, 6d to cell", "TCD 6DA"),
        ("eight-off", "8h", "TCH"),
    ],
)
def test_a_text_that_names_one_card_never_moves_another_without_asking(game, text, plays):
    assert choices(question(start(game), text)) == [plays]


def test_the_question_says_why_the_named_card_cannot_move_and_offers_to_dig():
    error = question(start(), "4d")
    assert why(error) == (
        "“4d” could be 4♦, or a move of another card: 6♠ → cell. 4♦ is under 2♣ and 3♦ in column 1."
    )
    assert (reading_labels(error), error.dig.code) == (["Column 4: 6♠ → cell D"], "4D-")


def test_the_name_of_a_card_that_is_home_is_only_a_move():
    assert read(board("freecell", "9C | 9D | 9H | 9S", home="4D"), "4d").moves == (move("9SD"),)


def test_readings_that_differ_only_in_the_cell_are_not_a_question():
    assert read(board("freecell", "9C | 9D | 3D"), "3d").moves[0].text == "3D to cell"


def test_how_many_cards_go_to_an_empty_column():
    position = board("freecell", "7D 9C 8H 7S | -")
    error = question(position, "1 to 2")
    assert choices(error) == ["9C2", "8H2", "7S2"]
    for example in ("1 to 2 x3", "9♣ to 2"):
        assert f"“{example}”" in why(error)
        assert read(position, example).moves == (move("9C2"),)


def test_the_longest_run_offers_thirteen_lengths():
    run = "KC QH JC TH 9C 8H 7C 6H 5C 4H 3C 2H AC"
    error = question(board("freecell", f"KD {run}" + " | -" * 7), "1 to 2")
    assert len(error.readings) == len(set(reading_labels(error))) == 13


def test_a_card_with_two_parents():
    assert choices(question(board("freecell", "7S | 8H | 8D"), "7s")) == ["7S2", "7S3"]


def test_a_rank_of_which_two_cards_can_move():
    position = board("bakers", "9C | 9D | TD")
    assert choices(question(position, "9 to cell")) == ["9CA", "9DA"]
    assert read(position, "9 to 3").moves == (move("9D3"),)


def test_cell_h_is_not_offered_to_a_card_that_would_go_home_from_it():
    assert read(board("eight-off", "AC"), "1 to h").moves == (move("AC^"),)


def test_a_card_that_has_just_gone_or_the_one_under_it():
    position = board("freecell", "5C AS 6S", home="4C")
    error = question(position, "1 to cell, 1 home")
    assert choices(error) == ["6SA 5C^", "6SA"]
    assert tuple(reading_labels(error)) == ("Column 1: 5♣ → home", "A♠ is home: no move")


def test_too_many_readings_are_refused_with_the_first_doubt():
    position = board("eight-off", "9C | 9D | 9H | 9S | QC | QD | QH | QS")
    with saying(Unreadable, r"Move 1 \(“9 to cell”\) is the first of too many"):
        read(position, "9 to cell, q to cell")
