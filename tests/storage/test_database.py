import asyncio
import sqlite3
import threading
from contextlib import aclosing, asynccontextmanager, closing
from contextvars import ContextVar

import pytest
import sqlalchemy as sa

from bot.storage import notes, tables, timed_call
from bot.storage.database import Connection, Database
from bot.storage.errors import StorageError
from bot.storage.health import check_write, ping
from bot.storage.migrate import migrate
from bot.storage.statements import insert_new, lock_key

sqlite_only = pytest.mark.parametrize("database_url", ["sqlite_url"], indirect=True)
postgres_only = pytest.mark.parametrize("database_url", ["postgres_url"], indirect=True)


@pytest.fixture
def starts_migrated():
    return True


@pytest.fixture
async def database(database_url):
    async with aclosing(Database(database_url)) as database:
        await migrate(database)
        yield database


def run(db, statement):
    db.exec_driver_sql(statement)


@asynccontextmanager
async def halfway(database):
    """A write that has saved one note, and saves a second when the block ends."""
    begun, go_on = threading.Event(), threading.Event()

    def work(db):
        notes.save(db, "first", "saved")
        begun.set()
        go_on.wait()
        notes.save(db, "second", "saved")

    writing = asyncio.create_task(database.write(work))
    try:
        assert await asyncio.to_thread(begun.wait, 30)
        yield writing
    finally:
        go_on.set()
        await asyncio.wait([writing])


@pytest.mark.parametrize("error", [KeyError("mine"), OSError("mine"), TimeoutError("mine")])
async def test_work_that_raises_changes_nothing(database, error):
    def work(db):
        notes.save(db, "half", "done")
        raise error

    with pytest.raises(type(error)) as failure:
        await database.write(work)
    assert failure.value is error
    await database.write(notes.save, "whole", value="done")
    assert [await database.read(notes.get, name) for name in ("half", "whole")] == [None, "done"]


async def test_a_wrong_query_is_not_taken_for_an_outage(database):
    with pytest.raises(sa.exc.IntegrityError):
        await database.write(run, "INSERT INTO open_tables (channel_id, game_id) VALUES (1, 404)")


async def test_work_sees_a_copy_of_the_callers_context(database):
    locale = ContextVar("locale")
    locale.set("fr")
    for call in (database.read, database.write):
        assert (await call(lambda db: locale.set("de"))).old_value == "fr"
    assert locale.get() == "fr"


async def test_insert_new_says_whether_it_did(database):
    went_in = [await database.write(insert_new, tables.notes, name="a", value=v) for v in "12"]
    assert (went_in, await database.read(notes.get, "a")) == ([True, False], "1")


async def test_a_locked_key_loses_no_update_between_processes(database, database_url):
    def count(db):
        lock_key(db, 2**62)
        notes.save(db, "count", str(int(notes.get(db, "count") or 0) + 1))

    async with aclosing(Database(database_url)) as other:
        await asyncio.gather(*(each.write(count) for each in [database, other] * 15))
    assert await database.read(notes.get, "count") == "30"


async def test_a_write_neither_blocks_reads_nor_shows_them_its_half(database):
    async with halfway(database):
        assert await database.read(notes.get, "first") is None
    assert await database.read(notes.get, "first") == "saved"


async def test_a_cancelled_write_is_rolled_back(database):
    async with halfway(database) as writing:
        writing.cancel()
        await asyncio.wait([writing])
    assert await database.write(insert_new, tables.notes, name="first", value="mine")
    assert await database.read(notes.get, "second") is None


@sqlite_only
async def test_writes_take_turns_in_order(database):
    order = []
    await asyncio.gather(*(database.write(lambda db, n: order.append(n), n) for n in range(50)))
    assert order == list(range(50))


@sqlite_only
async def test_a_write_that_waits_too_long_or_is_cancelled_never_runs(database, monkeypatch):
    ran = []
    async with halfway(database):
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(database.write(ran.append), 0.01)
        with monkeypatch.context() as patch, pytest.raises(StorageError, match="too busy"):
            patch.setattr(timed_call, "TIMEOUT", 0.01)
            await database.write(ran.append)
    await check_write(database)
    assert ran == []


@sqlite_only
async def test_a_write_is_durable_and_locks_before_it_reads(database):
    def settings(db):
        other = sqlite3.connect(database.engine.url.database, timeout=0)
        with closing(other), pytest.raises(sqlite3.OperationalError, match="locked"):
            other.execute("BEGIN IMMEDIATE")
        names = ("journal_mode", "synchronous", "foreign_keys")
        return [db.exec_driver_sql(f"PRAGMA {name}").scalar() for name in names]

    assert await database.write(settings) == ["wal", 2, 1]


@sqlite_only
async def test_a_half_read_result_does_not_keep_later_reads_in_the_past(database):
    for name in "abc":
        await database.write(notes.save, name, "old")
    kept = [await database.read(Connection.execute, tables.notes.select()) for _ in range(8)]
    await database.write(notes.save, "a", "new")
    assert {await database.read(notes.get, "a") for _ in kept} == {"new"}


@sqlite_only
async def test_a_read_cannot_write(database):
    with pytest.raises(StorageError, match="readonly"):
        await database.read(notes.save, "a", "b")


@postgres_only
async def test_a_deadlock_is_tried_again(database):
    both_hold_one, tries = threading.Barrier(2, timeout=30), []

    def work(db, first, second):
        run(db, "SET LOCAL deadlock_timeout = 20")
        tries.append(first)
        lock_key(db, first)
        if tries.count(first) == 1:
            both_hold_one.wait()
        lock_key(db, second)
        return insert_new(db, tables.notes, name=str(first), value="")

    assert (
        await asyncio.gather(database.write(work, 1, 2), database.write(work, 2, 1)) == [True] * 2
    )
    assert len(tries) == 3


@sqlite_only
async def test_check_write_reaches_the_disk_and_leaves_no_row(database, tmp_path):
    journal = tmp_path / "penguin.db-wal"
    await check_write(database)
    size = journal.stat().st_size
    await check_write(database)
    assert journal.stat().st_size > size
    assert await database.read(lambda db: db.execute(tables.notes.select()).all()) == []


@postgres_only
async def test_check_write_notices_what_ping_does_not(database, database_url):
    await asyncio.gather(check_write(database), check_write(database))
    async with aclosing(Database(f"{database_url}?default_transaction_read_only=on")) as standby:
        await ping(standby)
        with pytest.raises(StorageError, match="read-only"):
            await check_write(standby)


async def test_a_commit_that_is_refused_leaves_nothing_for_the_next(database):
    def work(db):
        notes.save(db, "half", "done")
        run(db, "INSERT INTO late VALUES (1, 2)")

    checked_at_commit = "REFERENCES late DEFERRABLE INITIALLY DEFERRED"
    await database.write(run, f"CREATE TABLE late (a INT PRIMARY KEY, b INT {checked_at_commit})")
    with pytest.raises((sa.exc.IntegrityError, sqlite3.IntegrityError)):
        await database.write(work)
    await check_write(database)
    assert await database.read(notes.get, "half") is None
