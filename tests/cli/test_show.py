import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image

from bot.cli.show import show
from tests.engine.solutions import FREECELL_1


def run(*arguments):
    return CliRunner().invoke(show, list(map(str, arguments)), catch_exceptions=False)


def record(*arguments):
    result = run("--json", *arguments)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def test_the_deal_as_dealt():
    shown = record("--deal", 1)
    assert shown.pop("columns")[2] == ["9H", "9S", "KS", "5C", "3S", "6D", "TC"]
    assert shown == {
        "cells": [None] * 7,
        "foundations": {"C": "JC", "D": "JD", "H": None, "S": "JS"},
        "played": [],
        "score": 0,
        "won": False,
    }


def test_moves_are_played_and_automatic_ones_are_not_listed():
    shown = record("--deal", 1, "--moves", "25, 6 to cell, qs home")
    assert shown["played"] == ["8C to 5", "2H to cell"]
    assert (shown["cells"][0], shown["foundations"]["S"], shown["score"]) == ("2H", "QS", 2)


def test_moves_may_come_in_several_texts():
    shown = record("--deal", 1, "--moves", "6 to cell", "--moves", "", "--moves", "qs home")
    assert shown["played"] == ["2H to cell"]


def test_a_pasted_solution_wins_and_moves_home_are_free():
    shown = record("--game", "freecell", "--deal", 1, "--moves", FREECELL_1)
    assert shown["won"]
    assert shown["foundations"] == {suit: f"K{suit}" for suit in "CDHS"}
    assert shown["score"] == sum(not move.endswith("foundation") for move in shown["played"])


def test_fewer_cells():
    assert record("--deal", 1, "--cells", 2)["cells"] == [None, None]


def test_options_as_people_type_them():
    tidy = record("--game", "bakers", "--deal", 11982)
    assert record("--game", "Baker's Game", "--deal", "#11,982") == tidy


def test_the_text_board_follows_how_the_moves_were_read():
    lines = run("--deal", 1, "--moves", "6 to cell").stdout.splitlines()
    assert lines[:4] == ["Column 6: 2♥ → cell A, then Q♠ home", "", "Penguin #1", "1 move"]


def test_the_picture_shows_the_position_after_the_moves(tmp_path):
    before, after = tmp_path / "before.png", tmp_path / "after.png"
    record("--deal", 1, "--image", before)
    record("--deal", 1, "--image", after, "--moves", "25")
    with Image.open(after) as picture:
        assert picture.format == "PNG"
    assert before.read_bytes() != after.read_bytes()


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["--moves", "3 to cell, 3 to 5"], "Move 2 (“3 to 5”): 6♦ can only go on 7♦."),
        (["--moves", "3d"], "could mean “Column 1: 3♦ → cell A” or"),
        (["--moves", "hello"], "“hello” is not a card"),
        (["--moves", "25 " * 2000], "4,000 characters"),
        (["--deal", 0], "--deal takes a whole number from 1 to 2,147,483,647"),
        (["--deal", "9" * 5000], "--deal takes a whole number"),
        (["--game", "klondike"], "choose from penguin, freecell"),
        (["--game", "seahaven", "--cells", 1], "is played with 2 to 4 cells"),
    ],
)
def test_an_error_is_one_line_and_leaves_no_output(arguments, says, tmp_path):
    result = run("--deal", 1, "--json", "--image", tmp_path / "board.png", *arguments)
    assert (result.exit_code, result.stdout, list(tmp_path.iterdir())) == (1, "", [])
    (line,) = result.stderr.splitlines()
    assert says in line


def test_a_picture_that_cannot_be_written(tmp_path):
    result = run("--deal", 1, "--image", tmp_path / "missing" / "board.png")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Can't write" in result.stderr


def test_show_loads_neither_numba_nor_discord(tmp_path):
    script = (
        "import sys, bot.cli.solve; from bot.cli.show import show;"
        "show(sys.argv[1:], standalone_mode=False);"
        "print(sorted({'numba', 'discord'} & set(sys.modules)))"
    )
    command = [sys.executable, "-c", script, "--deal=1", "--json", f"--image={tmp_path}/a.png"]
    output = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True)
    assert output.splitlines()[-1] == "[]"
