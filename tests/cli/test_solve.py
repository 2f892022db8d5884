import json
import os
import signal
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from itertools import count, islice
from pathlib import Path

import pytest
from click import ClickException
from click.testing import CliRunner

from bot.cli.deal_options import deal_ranges
from bot.cli.solve import Question, solve
from bot.cli.workers import map_in_workers
from bot.engine import rules
from bot.engine.deals import LAST_DEAL
from bot.engine.notation import read
from bot.solver import search
from bot.solver.results import Solution, Verdict
from tests.engine.boards import start


def run(*arguments):
    return CliRunner().invoke(solve, list(map(str, arguments)), catch_exceptions=False)


def records(*arguments):
    result = run("--json", *arguments)
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def score_of(line):
    return sum(not move.endswith("foundation") for move in line)


def test_verdicts_in_the_order_asked():
    found = records("1125-1126", 8602)
    assert [(each["deal"], each["verdict"]) for each in found] == [
        (1125, "winnable"),
        (1126, "unwinnable"),
        (8602, "winnable"),
    ]
    assert all(set(each) == {"deal", "verdict", "line", "seconds"} for each in found)
    assert found[1]["line"] == []
    assert all(each["seconds"] > 0 for each in found)


@pytest.mark.parametrize("game", ["penguin", "freecell", "bakers", "eight-off", "seahaven"])
def test_a_line_holds_every_move_and_can_be_typed_back(game):
    (found,) = records("--game", game, 2)
    position = start(game, 2)
    assert read(position, ", ".join(found["line"])).steps[-1].after.won
    for text in found["line"]:
        (move,) = read(position, text).moves
        position = rules.shift(position, move)
    assert position.won


def test_par_comes_with_a_line_of_that_score():
    found = records("--par", "1-3", 1126)
    assert [each["par"] for each in found] == [30, 22, 18, None]
    assert [score_of(each["line"]) for each in found] == [30, 22, 18, 0]


def told(solution, *, par, as_json):
    return Question("penguin", None, par, as_json, with_line=True).answer(1, solution).text


def test_an_unproved_line_is_best_known_and_never_par():
    unproved = replace(search.solve(start("penguin", 1)), shortest=False)
    assert json.loads(told(unproved, par=True, as_json=True))["par"] is None
    text = told(unproved, par=True, as_json=False)
    assert f"best known {unproved.score}" in text
    assert "par" not in text.lower()


def test_a_search_that_runs_out_is_unknown():
    ran_out = Solution(Verdict.UNKNOWN)
    assert json.loads(told(ran_out, par=False, as_json=True))["verdict"] == "unknown"
    assert "ran out of budget" in told(ran_out, par=False, as_json=False)


def test_fewer_cells():
    assert [records("--cells", cells, 1)[0]["verdict"] for cells in (4, 5)] == [
        "unwinnable",
        "winnable",
    ]


def test_jobs_change_neither_order_nor_verdicts():
    def outline(found):
        return [(each["deal"], each["verdict"]) for each in found]

    assert outline(records("--jobs", 3, "1080-1160")) == outline(records("1080-1160"))


def test_the_summary_leaves_stdout_to_json():
    summary = "2 deals: 1 winnable, 1 unwinnable, 0 unknown."
    assert summary in run("--json", 1, 1126).stderr
    first, second, last = run("--par", 1, 1126).stdout.splitlines()
    assert (first, second) == ("Deal 1: winnable, par 30", "Deal 1126: unwinnable")
    assert last.startswith(f"{summary} Par proved for 1, mean 30.0.")


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["3", "1-2", "3"], [range(3, 4), range(1, 3), range(3, 4)]),
        (["1,2,", "#5"], [range(1, 2), range(2, 3), range(5, 6)]),
        (["1", "–", "32,000"], [range(1, 32001)]),
        (["1..5", "７ to 9"], [range(1, 6), range(7, 10)]),
    ],
)
def test_deals_as_people_type_them(arguments, expected):
    assert deal_ranges(arguments) == expected


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ([], "Name the deals to solve"),
        (["1", "x"], "“x” is not a deal number"),
        (["1-"], "is not a deal number"),
        (["1-2-3"], "is not a deal number"),
        (["0-5"], "Deal numbers run from 1"),
        ([LAST_DEAL + 1], "Deal numbers run from 1"),
        (["9-5"], "runs backwards"),
        (["100,200"], "could mark thousands or separate deals"),
        (["--board", "-", 1], "either deals or --board"),
        (["--jobs", 0, 1], "--jobs takes a whole number"),
        (["--cells", 8, 1], "Penguin is played with 0 to 7 cells"),
    ],
)
def test_an_error_is_one_line_and_comes_before_any_search(arguments, says):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    assert says in line


def test_endless_work_is_handed_out_as_it_is_read():
    with closing(map_in_workers(abs, count(), 2, tuple)) as results:
        assert list(islice(results, 1000)) == list(range(1000))


def test_a_failure_in_a_worker_reaches_the_caller():
    with pytest.raises(ValueError, match="invalid literal"):
        list(map_in_workers(int, iter(["1", "x"]), 2, tuple))


def test_a_worker_that_dies_is_not_waited_for():
    with pytest.raises(ClickException, match="A search was killed"):
        list(map_in_workers(os._exit, iter([9]), 1, tuple))


@pytest.fixture
def endless_solve():
    """The command on every deal there is, once it has printed its first result."""
    search.warm_up()
    script = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from bot.cli.solve import solve; solve()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script, "--json", "--jobs=2", f"1-{LAST_DEAL}"],
        cwd=Path(__file__).parents[2],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            assert json.loads(process.stdout.readline())["deal"] == 1
            yield process
        finally:
            process.kill()


def complaints(stderr):
    return [line for line in stderr.splitlines() if not line.startswith(("Compiling", "Stopped"))]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_ends_quietly(endless_solve):
    endless_solve.send_signal(signal.SIGINT)
    _, stderr = endless_solve.communicate(timeout=60)
    assert (endless_solve.returncode, complaints(stderr)) == (130, [])


def test_a_closed_pipe_ends_quietly(endless_solve):
    endless_solve.stdout.close()
    endless_solve.wait(timeout=60)
    assert complaints(endless_solve.stderr.read()) == []
