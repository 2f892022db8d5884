"""Solutions with their headers and banners.

The two text files are Freecell Solver 5.0.0's whole output for FreeCell deal 1:
`fc-solve -l lg -m`, with and without `-snx`.
"""

import json
from pathlib import Path

import pytest

from bot.engine.notation import MAX_TEXT, Ambiguous, Refused, Unreadable, looks_like_move, read
from tests.engine.boards import saying, start
from tests.engine.solutions import without_automatic_moves

FOLDER = Path(__file__).parent
ROWS = list(map(json.loads, (FOLDER / "pasted-moves.jsonl").read_text("utf-8").splitlines()))
SHORT = (FOLDER / "freecell-1-short.txt").read_text("utf-8")
LONG = (FOLDER / "freecell-1-long.txt").read_text("utf-8")
FREECELL = start("freecell")


def published():
    """As the catalogues print one: no automatic moves or counts, and ten moves to a line."""
    words = without_automatic_moves(read(FREECELL, SHORT).steps).lower().split()
    return "\n".join(" ".join(words[at : at + 10]) for at in range(0, len(words), 10))


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["text"][:30])
def test_reference_rows(row):
    try:
        reading = read(start(row["game"], row["deal"]), row["text"], deal=row["deal"])
        outcome = ", ".join(move.text for move in reading.moves)
    except Ambiguous:
        outcome = "ambiguous"
    except (Refused, Unreadable):
        outcome = "error"
    assert outcome == row["plays"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", " "])
@pytest.mark.parametrize(
    "header",
    [
        "#1",
        "#00001",
        "#1 Pat Example",
        "#1 Ed O'Día (2 cells?)",
        "Game #1:",
        "```\nFreeCell deal 1",
    ],
)
def test_a_published_solution_wins_as_published(header, line_end):
    text = f"{header}\n{published()}\n".replace("\n", line_end)
    assert looks_like_move(FREECELL, text)
    assert read(FREECELL, text, deal=1).steps[-1].after.won


@pytest.mark.parametrize("header", ["#2", "#11,982 Pat Example", "Game 10", "Baker's Game #1"])
def test_a_header_that_names_another_deal_is_refused(header):
    with saying(Refused, "which is not the deal being played"):
        read(FREECELL, f"{header}\n{published()}", deal=1)


def test_a_header_is_only_skipped_if_the_deal_is_not_known():
    assert read(FREECELL, "#2\n3a 32 7b") == read(FREECELL, "3a 32 7b")


def test_a_numbered_column_is_not_a_header():
    assert read(start(), "#3 to cell\n#2 to 5", deal=1).code == "TCA 8C5"


@pytest.mark.parametrize("line_end", ["\n", " "])
def test_the_solvers_short_form_wins(line_end):
    assert read(FREECELL, SHORT.replace("\n", line_end), deal=1).steps[-1].after.won


@pytest.mark.parametrize("line_end", ["\n", " "])
def test_the_solvers_long_form_counts_from_zero(line_end):
    text = LONG[: LONG.rindex("\n=", 0, MAX_TEXT)].replace("\n", line_end)
    moves = read(FREECELL, text).moves
    assert looks_like_move(FREECELL, text)
    assert len(moves) > 40
    assert moves == read(FREECELL, SHORT).moves[: len(moves)]


@pytest.mark.parametrize(
    "text",
    [
        "Move a card from stack 4 to freecell 1",
        "Move a card from stack 4 to freecell 0, 3 to cell",
    ],
)
def test_its_sentences_are_refused_where_they_might_count_from_one(text):
    with saying(Unreadable, "it counts stacks from 0"):
        read(FREECELL, text)
