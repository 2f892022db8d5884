import pytest

from bot.engine import rules
from bot.engine.cards import CARDS
from bot.engine.errors import IllegalMove
from bot.engine.moves import Move, cell, column
from bot.engine.options import best_of, legal_moves, moves_of
from bot.wording.refusals import sentence, why
from tests.engine.boards import board, cards, move, start


def objection(position, code):
    reason = rules.objection(position, move(code))
    return reason and sentence(reason)


@pytest.mark.parametrize(
    ("game", "on_same_suit", "on_other_colour"),
    [
        ("penguin", True, False),
        ("freecell", False, True),
        ("bakers", True, False),
        ("eight-off", True, False),
        ("seahaven", True, False),
    ],
)
def test_what_a_card_builds_on(game, on_same_suit, on_other_colour):
    position = board(game, "7C | 8C | 8H | 8S | 6C", beak="JH" if game == "penguin" else "")
    allowed = [objection(position, f"7C{slot}") is None for slot in (2, 3, 4, 5)]
    assert allowed == [on_same_suit, on_other_colour, False, False]


def test_a_king_goes_on_an_ace_only_where_ranks_wrap():
    assert objection(board("penguin", "KC | AC", beak="7H"), "KC2") is None
    assert objection(board("bakers", "KC | AC"), "KC2") == "K♣ can only go on an empty column."


def test_a_foundation_wraps_from_king_to_ace():
    position = board("penguin", "AC | 2C", home="KC", beak="JH")
    assert objection(position, "AC^") is None
    assert objection(position, "2C^") == "2♣ can't go home yet: A♣ must go first."


@pytest.mark.parametrize(
    ("game", "beak", "takes", "refusal"),
    [
        ("penguin", "JH", "TC", "An empty column takes only a 10."),
        ("penguin", "AH", "KC", "An empty column takes only a King."),
        ("penguin", "2H", "AC", "An empty column takes only an Ace."),
        ("eight-off", "", "KC", "An empty column takes only a King."),
        ("seahaven", "", "KC", "An empty column takes only a King."),
        ("freecell", "", "KC", None),
        ("bakers", "", "KC", None),
    ],
)
def test_what_an_empty_column_takes(game, beak, takes, refusal):
    position = board(game, f"- | {takes} | 5D", beak=beak)
    assert objection(position, f"{takes}1") is None
    assert objection(position, "5D1") == refusal


def test_in_penguin_a_run_of_any_length_moves_without_cells():
    position = board("penguin", "3C 2C AC KC QC | 4C", "2D 3D 4D AD KD QD 2H", beak="8H")
    after = rules.play(position, move("3C2")).after
    assert after.columns[:2] == ((), cards("4C 3C 2C AC KC QC"))


def test_a_run_of_a_whole_suit_is_not_offered_its_own_last_card():
    position = board("penguin", "5C 4C 3C 2C AC KC QC JC TC 9C 8C 7C 6C" + " | -" * 6, beak="6C")
    assert moves_of(position, CARDS["5C"]) == []


def test_part_of_a_run_moves():
    position = board("freecell", "9C 8H 7S | 9S")
    assert rules.play(position, move("8H2")).after.columns[:2] == (cards("9C"), cards("9S 8H 7S"))


@pytest.mark.parametrize(
    ("game", "to_parent", "to_empty"),
    [("freecell", 12, 6), ("bakers", 12, 6), ("eight-off", 7, 7), ("seahaven", 3, 3)],
)
def test_cells_and_empty_columns_limit_a_run(game, to_parent, to_empty):
    position = board(game, "5C | - | -", "5D 5H")
    assert rules.longest_move(position, column(0)) == to_parent
    assert rules.longest_move(position, column(1)) == to_empty


def test_a_refusal_says_how_many_cards_could_move():
    position = board("freecell", "7C 6H 5S | 8H", "5D 5H 6D")
    assert objection(position, "7C2") == (
        "The run from 7♣ has 3 cards, and there is room to move only 2 at once."
    )
    assert objection(board("freecell", "7C 6H 5S | 8H", "5D 5H"), "7C2") is None


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("TC5", "10♣ can only go on J♣."),
        ("6D5", "6♦ is under 10♣ in column 3."),
        ("JC5", "J♣ is already home, and cards never leave a foundation."),
        ("TC3", "10♣ is already in column 3."),
        ("TC8", "There is no column 8 in this game."),
        ("TC0", "There is no column 0 in this game."),
        ("TCH", "There is no cell H in this game."),
    ],
)
def test_an_illegal_move_is_refused_with_its_cause(code, reason):
    with pytest.raises(IllegalMove) as refusal:
        rules.play(start(), move(code))
    assert why(refusal.value) == reason


def test_a_cell_holds_one_card():
    position = board("freecell", "7C 6H", "5D")
    assert objection(position, "6HA") == "Cell A already holds 5♦."
    assert objection(position, "7CB") == "7♣ is under 6♥ in column 1."
    assert objection(position, "5DB") == "5♦ is already in cell A."
    assert objection(board("freecell", "6H", "5D 5H 5S 5C"), "6HA") == "Every cell is full."


def test_cards_follow_each_other_home_from_columns_and_cells():
    position = board("bakers", "3C AC 9D", "2C")
    step = rules.play(position, move("9DB"))
    assert step.automatic == cards("AC 2C 3C")
    assert step.moves == tuple(map(move, ["9DB", "AC^", "2C^", "3C^"]))
    assert step.after.home == (3, 0, 0, 0)


@pytest.mark.parametrize(("home", "goes"), [("4C 4D 3H", ""), ("4C 4D 4H", "5C")])
def test_freecell_keeps_a_card_while_another_could_need_it(home, goes):
    position = board("freecell", "5C 6S", home=home)
    assert rules.play(position, move("6SA")).automatic == cards(goes)


def test_freecell_sends_a_two_home_because_an_ace_needs_no_parent():
    assert rules.play(board("freecell", "2C 9S", home="AC"), move("9SA")).automatic == cards("2C")


def test_the_beak_waits_for_the_player_and_can_be_built_on():
    position = board("penguin", "JH 5S | TH | QH", home="JC JD JS", beak="JH")
    freed = rules.play(position, move("5SA"))
    assert freed.automatic == ()
    assert objection(freed.after, "TH1") is None
    assert rules.play(freed.after, move("JH^")).automatic == cards("QH")


def test_the_last_card_home_wins():
    position = board("bakers", "QC KC | - | - | - | - | - | - | -", home="JC KD KH KS")
    after = rules.play(position, move("KCA")).after
    assert not position.won
    assert after.won
    assert legal_moves(after) == []


def test_only_the_first_free_cell_and_empty_column_are_offered():
    position = board("freecell", "5S 7C | - | - | 7D", "5D")
    assert moves_of(position, CARDS["7C"]) == [move("7C2"), move("7CB")]
    assert moves_of(position, CARDS["7D"]) == [Move(CARDS["7D"], cell(1))]


@pytest.mark.parametrize(
    ("game", "columns", "home", "best"),
    [
        ("freecell", "5S 7C | 8H", "6C", ["7C^"]),
        ("freecell", "5S 7C | 8H | -", "", ["7C2"]),
        ("freecell", "5S 7C | 8H | 8D", "", ["7C2", "7C3"]),
        ("freecell", "5S 7C | -", "", ["7CA"]),
        ("freecell", "5S 7C 6H | -", "", ["7C2"]),
    ],
)
def test_the_best_place_for_a_card(game, columns, home, best):
    position = board(game, columns, home=home)
    assert best_of(position, moves_of(position, CARDS["7C"])) == list(map(move, best))
