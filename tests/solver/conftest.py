import pytest


@pytest.fixture
def known_answers():
    """Here every search is really made."""
