"""A pytest plugin, so that it comes before any other import. It spares a run repeated work."""

import gc
import os
import subprocess
import sys

import pytest

# Where bytecode is not kept, each process that a run starts compiles every library.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
gc.set_threshold(20_000)  # imports and tests make many objects, and few cycles

_COMPILE_SOLVER = "from bot.solver import search; search.warm_up()"
_compiler = pytest.StashKey()


def pytest_load_initial_conftests(early_config):
    """A core is idle while pytest starts. Left to the workers, each would compile the solver."""
    if "PYTEST_XDIST_WORKER" not in os.environ:
        command = [sys.executable, "-c", _COMPILE_SOLVER]
        compiler = subprocess.Popen(command, cwd=early_config.rootpath)
        early_config.stash[_compiler] = compiler
        early_config.add_cleanup(compiler.wait)


def pytest_collection_finish():
    """As `penguin run` does. What is loaded by now stays, and full collections would walk it."""
    gc.freeze()


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session):
    compiler = session.config.stash.get(_compiler, None)
    if compiler and compiler.wait():
        pytest.exit("The solver could not be compiled.")
