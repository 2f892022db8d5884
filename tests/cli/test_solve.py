import json
import signal
import subprocess
import sys
import threading
from dataclasses import replace
from itertools import count, islice
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli.deal_options import deal_ranges
from bot.cli.in_order import map_in_order
from bot.cli.solve import solve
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


def test_an_unproved_line_is_best_known_and_never_par(monkeypatch):
    def unproved(position, budget):
        return replace(search.solve(position, budget), shortest=False)

    monkeypatch.setattr(search, "shortest", unproved)
    (found,) = records("--par", 1)
    assert found["par"] is None
    text = run("--par", 1).stdout
    assert f"best known {score_of(found['line'])}" in text
    assert "par" not in text.lower()


def test_a_search_that_runs_out_is_unknown(monkeypatch):
    monkeypatch.setattr(search, "solve", lambda *_: Solution(Verdict.UNKNOWN))
    assert records(1)[0]["verdict"] == "unknown"
    assert "0 unwinnable, 1 unknown" in run(1).stdout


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


@pytest.mark.parametrize("compiled", [True, False])
def test_only_the_first_start_is_announced(compiled, monkeypatch):
    search.warm_up()
    monkeypatch.setattr(search, "is_compiled", lambda: compiled)
    assert ("up to 30 seconds" in run("--json", 1).stderr) is not compiled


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
        (["--jobs", 0, 1], "--jobs takes a whole number"),
        (["--cells", 8, 1], "Penguin is played with 0 to 7 cells"),
    ],
)
def test_an_error_is_one_line_and_comes_before_any_search(arguments, says):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    assert says in line


def test_results_keep_their_order_when_the_first_is_slowest():
    third_done = threading.Event()

    def work(number):
        if number == 0:
            assert third_done.wait(30)
        elif number == 2:
            third_done.set()
        return number

    results = map_in_order(work, count(), threads=2)
    assert list(islice(results, 100)) == list(range(100))
    results.close()


def test_a_failure_in_a_thread_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(map_in_order(lambda number: 1 / number, [1, 0], threads=2))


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
