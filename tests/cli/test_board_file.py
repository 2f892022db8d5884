"""`--board`: positions in Freecell Solver's format."""

import json

import pytest
from click.testing import CliRunner

from bot.cli.board_file import BadBoard, read_board
from bot.cli.show import show
from bot.cli.solve import solve
from bot.engine.cards import Suit
from bot.engine.deals import deal
from bot.engine.variants import PENGUIN, VARIANTS
from bot.solver import search

FREECELL = VARIANTS["freecell"]
DEAL_1 = """\
JD KD 2S 4C 3S 6D 6S
2D KC KS 5C 10D 8S 9C
9H 9S 9D 10S 4S 8D 2H
JC 5S QD QH 10H QS 6H
5D AD JS 4H 8H 6C
7H QC AS AC 2C 3D
7C KH AH 4D JH 8C
5H 3H 3C 7S 7D 10C
"""
ENDING = """\
Foundations: H-J C-K D-T S-J
Freecells:  KD      KH
: JD QS
:
: QD KS QH
"""


def run(command, *arguments, board):
    arguments = ["--board", "-", *map(str, arguments)]
    return CliRunner().invoke(command, arguments, input=board, catch_exceptions=False)


def printed(position):
    """As `fc-solve -p -t` prints it."""
    tops = {suit: position.foundation_top(suit) for suit in Suit}
    homes = " ".join(f"{suit.code}-{top.code[0] if top else 0}" for suit, top in tops.items())
    cells = "".join(f"{card.code if card else '':>4}" for card in position.cells)
    columns = "".join(f": {' '.join(card.code for card in pile)}\n" for pile in position.columns)
    return f"Foundations: {homes} \nFreecells:{cells}\n{columns}"


@pytest.mark.parametrize(
    "text",
    [
        DEAL_1,
        DEAL_1.replace("10", "T").replace("A", "1").rstrip(),
        DEAL_1.lower().replace(" ", ",\t").replace("\n", "\r\n\r\n"),
        DEAL_1.replace("S", "♠\ufe0f").replace("H", "♥"),
        f"# Deal 1\n```\nFounds: H-0\nFC: - - - -\n{DEAL_1}```\n",
        f"-=-=-=-=-\n\n{printed(deal(FREECELL, 1))}\n\n=========\n\nMove a card\n\n{ENDING}",
    ],
)
def test_a_deal_as_people_share_it(text):
    assert read_board(text, FREECELL) == deal(FREECELL, 1)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_every_position_of_a_game_is_read_back(variant):
    for step in search.solve(deal(variant, 2)).line:
        position, read = step.before, read_board(printed(step.before), variant)
        assert read.base_rank == position.base_rank
        # Once it is home, nothing tells the beak from the other cards of its rank.
        assert (read._replace(beak=position.beak) if all(position.home) else read) == position


def test_a_blank_line_is_an_empty_column_where_no_colons_mark_them():
    assert read_board(ENDING.replace("\n:", "\n"), FREECELL) == read_board(ENDING, FREECELL)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (DEAL_1.replace(" 6S", ""), "not one deck: 6S is missing."),
        (DEAL_1.replace("6S", "6H"), "not one deck: 6H is doubled, 6S is missing."),
        (ENDING.replace("D-T", "D-J"), "JD is doubled"),
        ("KS", "AC is missing, AD is missing, AH is missing, AS is missing, and 47 more."),
        (DEAL_1.replace("KC", "KX"), "Line 2 of the board: “KX” is not a card"),
        (ENDING.replace("H-J", "HJ"), "Line 1 of the board: “HJ” is not a foundation"),
        (DEAL_1.replace(" 6S", "\n6S"), "has 9 columns, and FreeCell has 8"),
        ("Founds: H-K C-K D-K S-8\nFC: 9S TS JS QS KS", "more cards in cells than there are cells"),
        ("\n", "The board is empty."),
    ],
)
def test_a_bad_board_is_refused_by_its_cause(text, says):
    with pytest.raises(BadBoard) as refused:
        read_board(text, FREECELL)
    assert says in refused.value.message


def test_a_board_of_another_game_is_refused():
    with pytest.raises(BadBoard, match="three foundations"):
        read_board(DEAL_1.replace("6C\n", "6C "), PENGUIN)


def test_show_plays_on_from_a_board():
    shown = json.loads(run(show, "--json", board=ENDING).stdout)
    assert shown["cells"] == ["KD", None, "KH", None]
    assert shown["columns"][:4] == [["JD", "QS"], [], ["QD", "KS", "QH"], []]
    assert json.loads(run(show, "--json", "--moves", "qs home, ks home", board=ENDING).stdout)[
        "won"
    ]


def test_solve_takes_a_board_of_any_game():
    (found,) = map(json.loads, run(solve, "--json", "--par", board=ENDING).stdout.splitlines())
    assert (found["deal"], found["par"]) == (None, 0)
    penguin = run(solve, "--par", "--game", "penguin", board=printed(deal(PENGUIN, 1)))
    assert penguin.stdout.startswith("Board: winnable, par 30\n")


def test_a_file_is_read_as_windows_saves_it(tmp_path):
    def shown(encoding):
        (tmp_path / "board").write_text(DEAL_1, encoding, newline="\r\n")
        return CliRunner().invoke(show, ["--board", str(tmp_path / "board"), "--json"])

    assert shown("utf-8-sig").stdout == run(show, "--json", board=DEAL_1).stdout
    assert "save it as UTF-8" in shown("utf-16").stderr
    assert "Can't read" in CliRunner().invoke(show, ["--board", str(tmp_path / "none")]).stderr


def test_show_needs_one_deal_or_one_board():
    assert "either --deal or --board" in run(show, "--deal", 1, board=DEAL_1).stderr
    assert "either --deal or --board" in CliRunner().invoke(show).stderr
