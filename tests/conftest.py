"""What all tests share: a clean environment, and a database of each kind."""

import os
import uuid
from contextlib import contextmanager

import psycopg
import pytest
import sqlalchemy as sa

import bot.app  # noqa: F401  (so that every kind of job is known)
from bot.settings import Settings
from tests import shortcuts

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


@pytest.fixture(autouse=True)
def no_intervals(monkeypatch):
    shortcuts.skip_intervals(monkeypatch)
    shortcuts.look_seldom_for_lost_jobs(monkeypatch)


@pytest.fixture(autouse=True)
def known_answers(monkeypatch):
    """Every test draws the same deals, so each is solved once. The solver's own tests opt out."""
    shortcuts.seed_deals(monkeypatch, 1)
    shortcuts.remember_answers(monkeypatch)


@pytest.fixture(autouse=True)
def light_sqlite(monkeypatch):
    """Storage's own tests opt out."""
    shortcuts.lighten_sqlite(monkeypatch)


@pytest.fixture
def starts_migrated():
    """A folder of tests that are not about migrating says True, and saves the time."""
    return False


@pytest.fixture
def sqlite_url(tmp_path, starts_migrated):
    if starts_migrated:
        (tmp_path / "penguin.db").write_bytes(shortcuts.migrated_sqlite())
    return f"sqlite:///{tmp_path}/penguin.db"


@contextmanager
def scratch_postgres(template="template1"):
    """The URL of a new database on the server that TEST_POSTGRES_URL names, dropped afterwards."""
    assert POSTGRES_URL, "TEST_POSTGRES_URL is not set"
    name = f"penguin_{uuid.uuid4().hex}"
    with psycopg.connect(POSTGRES_URL, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        try:
            yield sa.make_url(POSTGRES_URL).set(database=name).render_as_string(hide_password=False)
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="session")
def migrated_postgres():
    if not POSTGRES_URL:
        pytest.skip("TEST_POSTGRES_URL is not set")
    with scratch_postgres() as url:
        shortcuts.migrate_at(url)
        yield sa.make_url(url).database


@pytest.fixture
def postgres_url(starts_migrated, migrated_postgres):
    with scratch_postgres(migrated_postgres if starts_migrated else "template1") as url:
        yield url


@pytest.fixture(params=["sqlite_url", "postgres_url"], ids=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue(request.param)
