"""Text as people type it, at the start of Penguin deal 1 unless a test says otherwise."""

from dataclasses import replace
from pathlib import Path

import pytest

from bot.engine.deals import deal
from bot.engine.notation import Ambiguous, Refused, Unreadable, read
from bot.engine.notation.vocabulary import ENGLISH, Kind
from bot.engine.variants import PENGUIN
from bot.wording.moves import describe
from tests.engine.boards import board, cards, move, saying, start

TABLE = (Path(__file__).parent / "typed-moves.tsv").read_text(encoding="utf-8")


def plays(position, text, **options):
    return " ".join(move.code for move in read(position, text, **options).moves)


@pytest.mark.parametrize(
    ("number", "text", "expected"), [row.split("\t") for row in TABLE.splitlines()[1:]]
)
def test_reference_rows(number, text, expected):
    try:
        outcome = ", ".join(move.text for move in read(start(number=int(number)), text).moves)
    except Ambiguous:
        outcome = "ambiguous"
    except (Refused, Unreadable):
        outcome = "error"
    assert outcome == expected


@pytest.mark.parametrize(
    "text",
    [
        "3tocell",
        "TCTOCELL",
        "  3\tto\u00a0cell ",
        "3\u200b to ce\u200dll\ufeff",
        "`3 to cell`",
        "**3 to cell**!",
        "“3 to cell”",
        "> 3 to cell",
        "• 3 to cell",
        "/move move:3 to cell",
        ":three: :arrow_right: cell",
        "3️⃣➡️🅰️",
        "③ ⇒ 🇦",
        "٣ to cell",
        "🔟♧ => cell",
        "♣10 to cell",
        "🃚 to cell",
        "10 c to cell",
        "please put the ten of clubs in a free cell",
        "third column to the first free cell",
        "3rd column to 1st cell",
        "top card of column #3 to cell 1",
        "from 3 to a cell",
        "10c from 3 to cell",
        "Column 3: 10♣ → cell A",
        "tca",
        "move a card from 3 to a cell",
        "10c to temp",
        "10c out of 3 to cell",
        "3а",  # this and the next have Cyrillic letters
        "ТС tо сеll",
        "ten",
        "3",
    ],
)
def test_ways_to_put_the_ten_of_clubs_in_a_cell(text):
    assert plays(start(), text) == "TCA"


@pytest.mark.parametrize(
    "text",
    ["2to5", "2 – 5", "2 --> 5", "2⃣5⃣", "8c9c", "8c 9c", "8con9c", "8 on 9", "2 on 9c", "2", "2.5"],
)
def test_ways_to_put_the_eight_on_the_nine(text):
    assert plays(start(), text) == "8C5"


@pytest.mark.parametrize(
    "text",
    [
        "2 to 5. 5 to 3.",
        "2 5 5 3",
        "2-5 - 5-3",
        "2to5then5to3",
        "2 to 5, and then 5 to 3,",
        "- 2 to 5\r\n- 5 to 3",
        "1. 2 to 5\n2. 5 to 3",
        "eight of clubs on top of nine of clubs & 9c 10c",
        "25, 2 cards from 5 to 3",
        "25, 5 to 3, two cards",
        "2 to 5, 9c",
        "first 2 to 5, then move the 9c run onto 10c",
    ],
)
def test_ways_to_type_two_moves(text):
    assert plays(start(), text) == "8C5 9C3"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2a, move a card from 3 to cell", "8CA TCB"),
        ("2a, a to 5", "8CA 8C5"),
        ("2a, a 5", "8CA 8C5"),
        ("2 to a 3 to b", "8CA TCB"),
        ("2a, cell a column 5", "8CA 8C5"),
        ("2a cell to 5", "8CA 8C5"),
        ("2 to a, 3 to a free cell", "8CA TCB"),
    ],
)
def test_a_is_an_article_before_a_noun_and_otherwise_a_cell(text, expected):
    assert plays(start(), text) == expected


def test_a_rank_may_have_an_article():
    assert plays(start(), "8c on a 9") == plays(start(), "put the 8 on the 9") == "8C5"
    assert plays(board("freecell", "KC | 5D | 5H | 5S | 5C", "QH"), "put a king in a cell") == "KCB"


def test_another_language_is_only_data():
    words = {Kind.TO: "vers", Kind.CELL: "cellule", Kind.ARTICLE: "la", Kind.COLUMN: "colonne"}
    french = replace(ENGLISH, keywords=words)
    assert plays(start(), "la colonne 3 vers la cellule", vocabulary=french) == "TCA"


def test_a_named_cell_is_the_one_used():
    assert plays(start(), "3 to g, 2 to cell, 6 to cell e") == "TCG 8CA 2HE"


def test_cell_as_a_source_is_the_card_that_can_go():
    assert plays(start(), "3 to cell, 2 to cell, cell to 5") == "TCA 8CB 8C5"


def test_steps_are_played_and_described():
    first, second, third = read(start(), "25, 53, 6 to cell").steps
    assert (first.before, first.after) == (start(), second.before)
    assert third.automatic == cards("QS")
    assert describe(first) == "Column 2: 8♣ → column 5"
    assert describe(second) == "Column 5: 9♣ (run of 2) → column 3"
    assert describe(third) == "Column 6: 2♥ → cell A"


@pytest.mark.parametrize("again", ["qs home", "qs", "Q♠ to foundation", "q home", "6 home"])
def test_sending_home_a_card_that_has_just_gone_does_nothing(again):
    reading = read(start(), f"6 to cell, {again}")
    assert (reading.moves, reading.skipped) == ((move("2HA"),), cards("QS"))


def test_a_card_may_have_gone_just_before_the_text():
    (step,) = read(start(), "6 to cell").steps
    reading = read(step.after, "qs home", just_gone=step.automatic)
    assert (reading.steps, reading.skipped) == ((), cards("QS"))
    with saying(Refused, "Q♠ is already home"):
        read(step.after, "qs home")
    with saying(Refused, "Q♠ is already home"):
        read(step.after, "qs to cell", just_gone=step.automatic)


@pytest.mark.parametrize(
    "text", ["beak", "beak home", "jh", "1h", "1 to h", "1", "j to foundation"]
)
def test_ways_to_send_the_beak_home(text):
    assert plays(board("penguin", "JH", home="JC JD JS", beak="JH"), text) == "JH^"


def test_a_card_goes_home_onto_the_top_of_its_foundation():
    assert plays(board("freecell", "7C", home="6C"), "7c on 6c") == "7C^"


def test_only_the_right_part_of_a_run_goes_to_an_empty_column_in_penguin():
    position = board("penguin", "JC TC 9C | -", beak="JH")
    assert plays(position, "1 to 2") == plays(position, "1 to an empty column") == "TC2"


def test_a_is_an_ace_where_there_is_no_cell_a():
    assert plays(board("bakers", "AC")._replace(cells=()), "a home") == "AC^"
    with saying(Refused, "This game has no cells"):
        read(deal(PENGUIN, 1, cells=0), "3 to cell")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("10 to cell", "9CC"),
        ("10 to c", "9CC"),
        ("ten to d", "9CD"),
        ("710", "8C10"),
        ("7 10", "8C10"),
    ],
)
def test_ten_is_a_column_in_seahaven(text, expected):
    position = board("seahaven", "5D | 5H | 5S | 6D | 6H | 6S | 8C | 7D | 7H | TC 9C", "KD KH")
    assert plays(position, text) == expected


def test_columns_one_and_ten_need_no_space():
    rest = "5D | 5H | 5S | 6D | 6H | 6S | 7D | 7H"
    assert plays(board("seahaven", f"9C | {rest} | 8C"), "101") == "8C1"
    assert plays(board("seahaven", f"8C | {rest} | 9C"), "110") == "8C10"
    assert plays(board("seahaven", f"8C | {rest} | 9C"), "10a") == "9CA"


def test_h_is_also_a_cell_in_eight_off():
    position = start("eight-off")
    assert plays(position, "8 to h") == "TCH"
    assert plays(position, "7 to cell h, 7 to cell") == "8CH JHE"
    assert plays(board("eight-off", "9C", "- - - - - - - 8C"), "h to 1") == "8C1"
    assert plays(board("eight-off", "AC", "- - - - - - - 8C"), "1 to h") == "AC^"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 to 2 x2", "8H2"),
        ("12v3", "9C2"),
        ("1 to 2 (1 card)", "7S2"),
        ("two cards from 1 to 2", "8H2"),
        ("all of 1 to 2", "9C2"),
        ("8h to 2", "8H2"),
        ("8h to empty", "8H2"),
    ],
)
def test_ways_to_say_how_many_cards_go_to_an_empty_column(text, expected):
    assert plays(board("freecell", "7D 9C 8H 7S | -"), text) == expected


def test_two_cards_are_one_move_where_their_ranks_are_also_columns():
    assert plays(start("seahaven"), "8c 9c") == "8C10"
