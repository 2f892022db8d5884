import pytest

from bot.engine.errors import IllegalMove
from bot.engine.notation import MAX_TEXT, Refused, Unreadable, read
from bot.wording.moves import move_label
from bot.wording.refusals import why
from tests.engine.boards import board, move, start


def failure(kind, text, position=None):
    with pytest.raises(kind) as caught:
        read(position or start(), text)
    return caught.value


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3 to 4", "10♣ can only go on J♣."),
        ("1 home", "3♦ can't go home yet: Q♦ must go first."),
        ("kd", "K♦ is under 3♥, 3♣, 4♦, 2♣ and 3♦ in column 1."),
        ("a to 3", "Cell A is empty."),
        ("cell to 3", "No cell holds a card."),
        ("0 to cell", "There is no column 0: the columns are 1 to 7."),
        ("column 9 to cell", "There is no column 9: the columns are 1 to 7."),
        ("3 to 10", "There is no column 10: the columns are 1 to 7."),
        ("3 to k", "No column ends in a King."),
        ("3 to empty column", "No column is empty."),
        ("h to 3", "Cards never leave a foundation."),
        ("k to cell", "Every King in play is under other cards."),
        ("3d on 4d", "4♦ is under 2♣ and 3♦ in column 1."),
        ("10c on jc", "J♣ is already home."),
        ("3 to cell, 3 to 5", "Move 2 (“3 to 5”): 6♦ can only go on 7♦."),
        ("3 to 4, 3 to cell", "Move 1 (“3 to 4”): 10♣ can only go on J♣."),
        ("25, 8c on 9c", "Move 2 (“8c on 9c”): 8♣ is already on 9♣."),
        (
            "5a, 8c on 9c",
            "Move 2 (“8c on 9c”): 9♣ is in cell A, and nothing can be built on a cell.",
        ),
        ("3a, a", "Move 2 (“a”): 10♣ has nowhere to go: no column ends in J♣."),
    ],
)
def test_a_refusal_gives_the_cause(text, message):
    error = failure(Refused, text)
    assert (why(error), error.suggestion) == (message, None)
    assert isinstance(error, IllegalMove)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("3 to 5", "9C3"),
        ("9c on 8c", "8C5"),
        ("2 to 4", "8C5"),
        ("3h to cell", "3DA"),
        ("8c on 9s", "8C5"),
        ("3 to cell h", "TCA"),
        ("2 to 5 x2", "8C5"),
        ("column 2: 10c to cell", "TCA"),
        ("3 to cel", "TCA"),
        ("3 ot cell", "TCA"),
        ("colum 2 too 5", "8C5"),
    ],
)
def test_the_likely_move_is_suggested(text, meant):
    error = failure((Refused, Unreadable), text)
    assert error.suggestion == move(meant)
    assert why(error).endswith(f"Did you mean {move_label(move(meant))}?")


def test_numbers_meant_as_ranks_are_suggested_as_such():
    position = board("bakers", "5C | 6C | 9D | 9H | 9S | 9C")
    assert failure(Refused, "5 on 6", position).suggestion == move("5C2")


@pytest.mark.parametrize("text", ["3 to 5, 1 to cell", "3 to a, 4 to a", "25, 3 to cel"])
def test_a_suggestion_for_one_of_several_moves_is_only_in_the_message(text):
    error = failure((Refused, Unreadable), text)
    assert "Did you mean" in why(error)
    assert error.suggestion is None


def test_two_cards_that_could_each_go_home_are_told_to_use_a_comma():
    error = failure(Refused, "as ac", board("freecell", "AS | 5H AC"))
    assert "put a comma between them" in why(error)


def test_a_column_is_refused_for_the_card_that_would_fit():
    position = board("freecell", "7C 6H 5S | 8H", "5D 5H 6D")
    assert "room to move only 2" in why(failure(Refused, "1 to 2", position))
    assert "room to move only 2" in why(failure(Refused, "7c", position))


def test_an_empty_column_names_its_rank():
    position = board("penguin", "5C | -", beak="JH")
    assert why(failure(Refused, "1 to 2", position)) == "An empty column takes only a 10."
    assert why(failure(Refused, "2 to 1", position)) == "Column 2 is empty."


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "There is no move in that."),
        (" , ", "There is no move in that."),
        ("hello", "“hello” is not a card, a column or a cell."),
        ("done", "“done” is not a card, a column or a cell."),
        ("25, 3 to moon", "In “3 to moon”, “moon” is not"),
        ("3 to z", "“z” is not"),
        ("25 5 to", "“5 to” doesn't say where to."),
        ("home", "“home” doesn't say what to move."),
        ("12 to cell", "names column 12, but the columns are 1 to 7."),
        ("2 to 5 to 3", "can't be read as a move."),
        ("2-5-3", "can't be read as a move."),
        ("2553", "can't be read as a move."),
        ("3 to foundaton", "Did you mean “3 to foundation”?"),
    ],
)
def test_malformed_text_says_what_is_wrong(text, says):
    error = failure(Unreadable, text)
    assert says in why(error)
    assert error.suggestion is None


def test_only_penguin_has_a_beak():
    assert "FreeCell has none" in why(failure(Unreadable, "beak home", start("freecell")))


def test_the_limit_on_length():
    assert read(start(), "3 to cell".ljust(MAX_TEXT)).moves == (move("TCA"),)
    assert "4,000 characters" in why(failure(Unreadable, "3 to cell".ljust(MAX_TEXT + 1)))


@pytest.mark.parametrize("char", ["ﷺ", "🃚"])
def test_the_limit_holds_for_characters_that_stand_for_many(char):
    assert "too long" in why(failure(Unreadable, char * MAX_TEXT))


def test_a_message_quotes_little():
    assert len(why(failure(Unreadable, "z" * MAX_TEXT))) < 200
