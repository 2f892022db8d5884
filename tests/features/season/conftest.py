import pytest

from bot.engine.deals import deal
from bot.features.daily import challenges
from bot.solver import search


@pytest.fixture(autouse=True)
def quick_challenges(monkeypatch):
    """These tests pass many days, and care for no deal."""
    monkeypatch.setattr(
        challenges, "_choose", lambda variant, day: (2, search.solve(deal(variant, 2)))
    )
