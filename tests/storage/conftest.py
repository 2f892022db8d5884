import pytest


@pytest.fixture
def light_sqlite():
    """Here SQLite is set up as the bot sets it up."""
