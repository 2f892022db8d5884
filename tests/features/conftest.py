"""The real services, on each kind of database, with a clock that tests move."""

import pytest

from tests.features.acting import Clock, Player, running, snowflake


@pytest.fixture
def starts_migrated():
    return True


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def services(database_url, clock):
    async with running(database_url, clock) as services:
        yield services


@pytest.fixture
async def second_process(services, database_url, clock):
    async with running(database_url, clock) as other:
        yield other


@pytest.fixture
def adelie(services):
    return Player(services, snowflake(1))


@pytest.fixture
def gentoo(services):
    return Player(services, snowflake(2))


@pytest.fixture
def macaroni(services):
    return Player(services, snowflake(3))
