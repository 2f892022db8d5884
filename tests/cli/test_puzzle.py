import json
import shlex
from importlib import import_module

import pytest
from click.testing import CliRunner

from bot.cli import main

command = import_module("bot.cli.puzzle")  # as an attribute of bot.cli, it is the click command


@pytest.fixture(autouse=True)
def from_the_first_deal(monkeypatch):
    monkeypatch.setattr(command, "choice", min)


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def shown(game, deal, moves):
    result = run("show", "--json", "--game", game, "--deal", deal, "--moves", ", ".join(moves))
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


@pytest.mark.parametrize(
    ("game", "moves", "count"), [("penguin", 5, 2), ("freecell", 3, 1), ("seahaven", 4, 1)]
)
def test_opening_and_line_replay_through_show(game, moves, count):
    result = run("puzzle", "--game", game, "--moves", moves, "--count", count, "--json")
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert len({record["deal"] for record in records}) == count
    for record in records:
        assert list(record) == ["deal", "opening", "line", "moves", "theme"]
        start = shown(game, record["deal"], record["opening"])
        end = shown(game, record["deal"], record["opening"] + record["line"])
        assert end["won"]
        assert end["score"] - start["score"] == record["moves"] == moves
        in_play = sum(map(len, start["columns"])) + sum(map(bool, start["cells"]))
        assert sum(move.endswith("foundation") for move in record["line"]) == in_play


def test_by_default_one_penguin_puzzle_with_the_command_that_shows_it():
    heading, board, solution = run("puzzle").stdout.strip().splitlines()
    assert heading.startswith("Penguin #")
    assert heading.endswith(": win in 4")
    arguments = shlex.split(board.removeprefix("Board: penguin "))
    assert json.loads(run(*arguments, "--moves", solution.split(": ")[1], "--json").stdout)["won"]


@pytest.mark.parametrize(
    ("option", "value", "reason"),
    [
        ("--moves", "2", "from 3 to 10"),
        ("--moves", "11", "from 3 to 10"),
        ("--moves", "four", "from 3 to 10"),
        ("--count", "0", "from 1 to 10,000"),
        ("--count", "10001", "from 1 to 10,000"),
        ("--game", "klondike", "There is no game"),
    ],
)
def test_a_bad_option_is_named(option, value, reason):
    result = run("puzzle", option, value)
    assert (result.exit_code, result.stdout) == (1, "")
    assert reason in result.stderr


def test_it_gives_up_when_deals_yield_nothing(monkeypatch):
    monkeypatch.setattr(command, "MOST_BARREN_DEALS", 2)
    result = run("puzzle", "--count", 100)
    assert result.exit_code == 1
    assert "2 deals in a row gave no puzzle" in result.stderr
