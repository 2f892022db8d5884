"""Migrating and copying, which know the tables only from the database itself."""

import asyncio
import sqlite3
from contextlib import aclosing, closing
from datetime import date, datetime, time
from functools import cache
from pathlib import Path

import pytest
import sqlalchemy as sa

from bot.storage.database import Database
from bot.storage.errors import InUse, UnusableDatabase
from bot.storage.health import ping
from bot.storage.migrate import migrate, stored_format, table_names
from bot.storage.transfer import back_up, copy

DUMP = max(Path(__file__).with_name("formats").glob("*.sql"))
_table_names = cache(table_names)


@pytest.fixture
async def played_in(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript(DUMP.read_text())
    async with aclosing(Database(f"sqlite:///{tmp_path}/old.db")) as database:
        await migrate(database)
        yield database


def run(db, statement):
    db.exec_driver_sql(statement)


def contents(db):
    found = sa.MetaData()
    found.reflect(db, only=_table_names())
    return {name: set(db.execute(table.select())) for name, table in found.tables.items()}


def next_game_id(db):
    games = sa.Table("games", sa.MetaData(), autoload_with=db)
    like_another = dict(db.execute(games.select()).mappings().first())
    del like_another["id"]
    return db.scalar(games.insert().values(like_another).returning(games.c.id))


async def test_a_copy_there_and_back_keeps_values_and_ids(played_in, postgres_url, sqlite_url):
    deleted = await played_in.write(next_game_id)
    await played_in.write(run, f"DELETE FROM games WHERE id = {deleted}")
    before = await played_in.read(contents)
    kinds = {type(value) for rows in before.values() for row in rows for value in row}
    assert kinds >= {bool, date, time, datetime}
    async with aclosing(Database(postgres_url)) as there, aclosing(Database(sqlite_url)) as back:
        await there.write(run, "CREATE TABLE neighbours AS SELECT 1 AS id")
        assert await copy(played_in, there) == sum(map(len, before.values()))
        await copy(there, back)
        for database in (there, back):
            assert await database.read(contents) == before
            assert await database.write(next_game_id) == deleted + 1
        with pytest.raises(UnusableDatabase, match="already holds data"):
            await copy(played_in, there)


@pytest.fixture
async def oldest(tmp_path):
    with closing(sqlite3.connect(tmp_path / "oldest.db")) as connection:
        connection.executescript(DUMP.with_name("0001.sql").read_text())
    async with aclosing(Database(f"sqlite:///{tmp_path}/oldest.db")) as database:
        yield database


async def test_a_copy_is_migrated_and_its_source_is_not(oldest, database_url):
    before = oldest.file.path.read_bytes()
    async with aclosing(Database(database_url)) as target:
        await copy(oldest, target)
        assert oldest.file.path.read_bytes() == before
        await migrate(oldest)
        assert await target.read(contents) == await oldest.read(contents)


async def test_a_target_that_holds_data_is_not_migrated(played_in, oldest):
    with pytest.raises(UnusableDatabase, match="already holds data"):
        await copy(played_in, oldest)
    assert await oldest.read(stored_format) == "0001"


async def test_a_backup_holds_everything(played_in, tmp_path):
    await back_up(played_in, tmp_path / "backup.db")
    async with aclosing(Database(f"sqlite:///{tmp_path}/backup.db")) as backup:
        assert await backup.read(contents) == await played_in.read(contents)


async def test_another_programs_table_is_left_alone(database_url):
    async with aclosing(Database(database_url)) as database:
        await database.write(run, "CREATE TABLE games (chess TEXT)")
        with pytest.raises(UnusableDatabase, match=r"another program's tables.*games"):
            await migrate(database)
        assert await database.read(lambda db: sa.inspect(db).get_table_names()) == ["games"]


async def test_processes_that_start_together_all_migrate(database_url):
    async def start():
        async with aclosing(Database(database_url)) as database:
            await migrate(database)
            return await database.read(contents)

    for found in await asyncio.gather(start(), start(), start()):
        assert found["games"] == set()


async def test_a_bot_that_starts_during_a_copy_is_noticed(postgres_url):
    async with aclosing(Database(postgres_url)) as source, aclosing(Database(postgres_url)) as bot:
        with pytest.raises(InUse), source.alone():
            await ping(bot)
