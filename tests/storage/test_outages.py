"""PostgreSQL going away, at each moment of a call."""

from contextlib import aclosing

import pytest

from bot.storage import notes, timed_call
from bot.storage.database import Database
from bot.storage.errors import CommitUnsure, StorageError
from bot.storage.health import check_write, ping
from bot.storage.migrate import migrate
from tests.storage.relay import relayed


@pytest.fixture
async def direct(postgres_url):
    async with aclosing(Database(postgres_url)) as database:
        await migrate(database)
        yield database


@pytest.fixture
async def relay(postgres_url, direct):
    async with relayed(postgres_url) as relay:
        yield relay


@pytest.fixture
async def database(relay):
    async with aclosing(Database(relay.url)) as database:
        await ping(database)
        await check_write(database)
        yield database


def add_a_move(db):
    moves = (notes.get(db, "moves") or "") + "x"
    notes.save(db, "moves", moves)
    return moves


async def test_a_commit_whose_answer_is_lost_is_found_to_have_happened(database, relay, direct):
    relay.at_commit = "cut after"
    assert await database.write(add_a_move) == "x"
    assert relay.at_commit is None
    assert await direct.read(notes.get, "moves") == "x"
    assert await database.write(add_a_move) == "xx"


async def test_so_is_one_that_is_never_answered(database, relay, direct, monkeypatch):
    monkeypatch.setattr(timed_call, "TIMEOUT", 0.75)
    relay.at_commit = "no answer"
    assert await database.write(add_a_move) == "x"
    assert relay.at_commit is None
    assert await direct.read(notes.get, "moves") == "x"


async def test_a_commit_that_never_arrived_changed_nothing(database, relay, direct):
    relay.at_commit = "cut before"
    with pytest.raises(StorageError) as failure:
        await database.write(add_a_move)
    assert type(failure.value) is StorageError
    assert await direct.read(notes.get, "moves") is None


async def test_a_commit_that_cannot_be_looked_up_is_unsure(database, relay, direct, monkeypatch):
    monkeypatch.setattr(timed_call, "TIMEOUT", 0.3)
    relay.at_commit, relay.silent_after_commit = "cut after", True
    with pytest.raises(CommitUnsure):
        await database.write(add_a_move)
    assert await direct.read(notes.get, "moves") == "x"


async def test_connections_that_died_while_idle_go_unnoticed(database, relay):
    relay.cut()
    assert await database.write(add_a_move) == "x"
    assert await database.read(notes.get, "moves") == "x"


async def test_a_silent_server_is_given_up_on(database, relay, monkeypatch):
    relay.silent = True
    with monkeypatch.context() as patch:
        patch.setattr(timed_call, "TIMEOUT", 0.1)
        for call in (ping(database), database.write(add_a_move)):
            with pytest.raises(StorageError) as failure:
                await call
            assert type(failure.value) is StorageError
    relay.silent = False
    assert await database.write(add_a_move) == "x"


async def test_a_server_that_never_greets_is_given_up_on(relay, monkeypatch):
    monkeypatch.setattr(timed_call, "TIMEOUT", 0.1)
    relay.silent = True
    async with aclosing(Database(relay.url)) as database:
        with pytest.raises(StorageError, match="timeout"):
            await migrate(database)
