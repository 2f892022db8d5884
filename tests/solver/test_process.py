"""What shows only in a process of its own: its memory, and where the compiled search is kept."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import bot
from bot.solver import search

ROOT = Path(bot.__file__).parent.parent
IMPORTS = """
from bot.engine.deals import deal
from bot.engine.variants import VARIANTS
from bot.solver import search
from bot.solver.budgets import Budget
"""


def run(program, folder=ROOT, environment=None):
    command = [sys.executable, "-c", IMPORTS + program]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@pytest.fixture
def install(tmp_path):
    shutil.copytree(ROOT / "bot", tmp_path / "bot", ignore=shutil.ignore_patterns("__pycache__"))
    return tmp_path


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.slow
def test_a_search_keeps_to_its_memory_and_gives_it_back():
    search.warm_up()
    program = """
def megabytes(name):
    return next(int(row.split()[1]) for row in open("/proc/self/status") if name in row) / 1024

search.warm_up()
before = megabytes("VmRSS")
search.shortest(deal(VARIANTS["freecell"], 1), Budget(megabytes=16, work=20_000_000))
print(megabytes("VmHWM") - before, megabytes("VmRSS") - before)
"""
    peak, kept = map(float, run(program))
    assert 13 < peak < 17  # a megabyte for the line and the interpreter
    assert kept < 4


@pytest.mark.slow
def test_a_later_start_loads_the_compiled_search():
    search.warm_up()
    program = """
from bot.solver.compiler import compiled_search

search.warm_up(lambda: print("compiling"))
for variant in VARIANTS.values():
    search.shortest(deal(variant, 1, cells=4), Budget(megabytes=1, work=1000))
print(len(compiled_search.stats.cache_hits), len(compiled_search.stats.cache_misses))
"""
    assert run(program) == ["1", "0"]


def test_a_change_to_any_kernel_file_renames_the_cache(install):
    program = "from bot.solver.kernel.numba_internals import cache_name; print(cache_name())"
    with (install / "bot/solver/kernel/board.py").open("a") as source:
        source.write("# changed\n")
    assert run(program, install) != run(program)


@pytest.mark.slow
def test_a_read_only_install_compiles_and_searches(install):
    # A file where each folder would go stops even root from writing a cache.
    blocked = install / "bot/solver/kernel/__pycache__"
    blocked.touch()
    places = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"), str(blocked))
    program = """
print(search.__file__)
search.warm_up(lambda: print("compiling"))
print(search.shortest(deal(VARIANTS["penguin"], 3)).score)
"""
    source, *answers = run(program, install, {**os.environ, **places, "NUMBA_OPT": "0"})
    assert Path(source).is_relative_to(install)
    assert answers == ["compiling", "18"]
    assert not list(install.rglob("*.nbc"))
