"""What all tests share: a clean environment, and a database of each kind."""

import os
import uuid
from contextlib import asynccontextmanager

import psycopg
import pytest
import sqlalchemy as sa

from bot.settings import Settings

POSTGRES_URL = os.environ.get("TEST_POSTGRES_URL")


@pytest.fixture(autouse=True)
def no_settings(monkeypatch):
    """A developer's own settings never reach a test."""
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.fixture(autouse=True)
def no_emojis(monkeypatch):
    """Each test's Discord is another application."""
    monkeypatch.setattr("bot.chat.emojis._uploaded", {})


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/penguin.db"


@asynccontextmanager
async def scratch_postgres():
    """The URL of a new database on the server that TEST_POSTGRES_URL names, dropped afterwards."""
    assert POSTGRES_URL, "TEST_POSTGRES_URL is not set"
    name = f"penguin_{uuid.uuid4().hex}"
    admin = await psycopg.AsyncConnection.connect(POSTGRES_URL, autocommit=True)
    await admin.execute(f"CREATE DATABASE {name}")
    try:
        yield sa.make_url(POSTGRES_URL).set(database=name).render_as_string(hide_password=False)
    finally:
        await admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await admin.close()


@pytest.fixture
async def postgres_url():
    if not POSTGRES_URL:
        pytest.skip("TEST_POSTGRES_URL is not set")
    async with scratch_postgres() as url:
        yield url


@pytest.fixture(params=["sqlite_url", "postgres_url"], ids=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue(request.param)
