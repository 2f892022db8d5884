"""A real bot process, connected to the stand-in."""

import pytest

from bot.solver.search import warm_up
from tests.standin import BotProcess, StandIn


@pytest.fixture(scope="session", autouse=True)
def compiled_solver():
    """Once here, and not in each process."""
    warm_up()


@pytest.fixture
async def discord():
    async with StandIn() as stand_in:
        yield stand_in


@pytest.fixture
async def bot(discord):
    async with BotProcess(discord, LOG_LEVEL="DEBUG") as process:
        yield process
        assert "Traceback" not in process.output
        assert discord.token not in process.output
        assert "token-" not in process.output


@pytest.fixture
def adelie(discord):
    return discord.add_user("Adélie")


@pytest.fixture
def channel(discord, adelie):
    return discord.add_guild(managers=[adelie]).general


def pytest_itemcollected(item):
    """Every test here starts processes, and most of them kill one."""
    item.add_marker(pytest.mark.slow)
