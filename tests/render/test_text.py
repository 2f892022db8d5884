import re

import pytest

from bot.engine.variants import VARIANTS
from bot.wording.pictures import alt_text, board_words, text_board
from render.scene import Foundation, Hint, Scene, Spot, card_label
from tests.render.samples import dealt, played, won

ENDGAME = Scene(
    columns=(("JS", "TH"), (), ("9C",)),
    cells=(None, "QD"),
    foundations=(
        Foundation("C", "8C", "9C"),
        Foundation("D", "TD", None),
        Foundation("H", "9H", "TH"),
        Foundation("S", None, "JS"),
    ),
    words=board_words("T", "JS"),
    empty_column_takes="T",
    beak="JS",
    moved=("QD",),
    moved_from=Spot("column", 1),
    hint=Hint("TH", Spot("foundation", 2)),
    title="Penguin #1",
    status="12 moves · par 25",
)


def test_the_text_board_is_aligned_and_marked():
    assert text_board(ENDGAME).splitlines() == [
        "Penguin #1",
        "12 moves · par 25",
        "",
        "Home 8♣  10♦ 9♥  -♠",
        "Next 9♣  --  10♥ J♠",
        "A:--  B:Q♦*",
        "",
        "1: J♠^ 10♥?",
        "2: --",
        "3: 9♣",
        "",
        "Empty column takes 10",
        "^ Beak: J♠",
        "* Last move: Q♦ from",
        "column 2",
        "? Hint: 10♥ to home",
    ]


def test_alt_text_gives_the_whole_position_in_words():
    assert alt_text(ENDGAME) == (
        "Penguin #1. 12 moves, par 25. Columns, buried card first. "
        "1: jack of spades, 10 of hearts. 2: empty. 3: 9 of clubs. "
        "Cell B: queen of diamonds. Free cells: A. "
        "Next home: 9 of clubs, diamonds done, 10 of hearts, jack of spades. "
        "Empty column takes 10. Beak: jack of spades. "
        "Last move: queen of diamonds from column 2. Hint: 10 of hearts to home."
    )


@pytest.mark.parametrize("describe", [text_board, alt_text])
def test_a_hint_can_keep_its_destination_back(describe):
    assert " to " not in describe(ENDGAME._replace(hint=Hint("TH"))).partition("Hint")[2]


@pytest.mark.parametrize("game", VARIANTS)
def test_the_text_board_fits_a_phone_and_keeps_its_height(game):
    boards = [text_board(scene).split("\n") for scene in played(game, 2147483647, 30, hints=True)]
    assert max(len(line) for board in boards for line in board) <= 25
    assert len({len(board) - board.index("") for board in boards}) == 1


@pytest.mark.parametrize("game", VARIANTS)
def test_alt_text_fits_and_leaves_no_card_out(game):
    for scene in played(game, 2147483647, 30, hints=True):
        text = alt_text(scene._replace(status="1112 moves · best known 38"))
        assert len(text) <= 1024
        listing = text.partition("first.")[2].partition("Free cells")[0]
        cards = [card for pile in (*scene.columns, scene.cells) for card in pile if card]
        for suit in ("clubs", "diamonds", "hearts", "spades"):
            assert listing.count(suit) == sum(card[1] == suit[0].upper() for card in cards)


def test_an_enormous_title_gives_way_to_the_position():
    text = alt_text(dealt()._replace(title="x" * 2000))
    assert len(text) <= 1024
    assert text.endswith("Beak: K♠.")


def test_a_game_without_cells_has_no_row_for_them():
    assert "A:" not in text_board(dealt(cells=0))


@pytest.mark.parametrize("describe", [text_board, alt_text])
def test_a_win_is_announced(describe):
    assert "52 cards are home" in describe(won()).replace("\n", " ")


def test_long_columns_carry_on_in_the_room_of_the_key():
    fresh = dealt("seahaven", 1)
    cards = [card for column in fresh.columns for card in column]
    piled = fresh._replace(columns=tuple(tuple(cards[at : at + 8]) for at in range(0, 80, 8)))
    board = text_board(piled)
    assert board.count("\n") == text_board(fresh).count("\n")
    assert re.findall(r"\w+[♣♦♥♠]", board.partition(" 1: ")[2]) == [*map(card_label, cards)]
