import asyncio
import sqlite3
from contextlib import aclosing, closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from bot.storage.database import Database
from bot.storage.errors import UnusableDatabase
from bot.storage.migrate import migrate
from bot.storage.tables import metadata
from tests.features.acting import Clock, Player, running
from tests.storage import played_in

every_format = pytest.mark.parametrize("dump", played_in.DUMPS, ids=lambda dump: dump.stem)


@pytest.fixture
async def database(database_url):
    async with aclosing(Database(database_url)) as database:
        yield database


async def inspected(database, question):
    return await database.read(lambda db: question(MigrationContext.configure(db)))


async def test_the_tables_match_the_migrations(database):
    await migrate(database)
    assert await inspected(database, lambda context: compare_metadata(context, metadata)) == []


async def test_the_newest_format_has_a_played_in_database(database):
    await migrate(database)
    newest = await inspected(database, MigrationContext.get_current_revision)
    assert newest == played_in.DUMPS[-1].stem


async def test_two_processes_migrate_once(database, database_url):
    async with aclosing(Database(database_url)) as other:
        await asyncio.gather(migrate(database), migrate(other))
    assert len(await inspected(database, MigrationContext.get_current_heads)) == 1


@every_format
async def test_a_released_format_opens_whole_and_plays_on(dump, tmp_path):
    url = played_in.restore(dump, tmp_path / "old.db")
    assert await played_in.as_users_see_it(url) == played_in.expected(dump)
    async with running(url, Clock(played_in.OPENED_AT)) as services:
        for user_id in played_in.USERS:
            assert (await Player(services, user_id).win()).game.position.won


@every_format
async def test_every_stored_job_is_still_known(dump, tmp_path):
    url = played_in.restore(dump, tmp_path / "old.db")
    async with running(url, Clock(played_in.OPENED_AT)) as services:
        kinds = {kind.name: kind for kind in services.outbox.handlers}
        owed = (await played_in.rows(services.database))["outbox"]
    assert owed
    assert [kinds[row.name].parse(row.fields).fields for row in owed] == [r.fields for r in owed]


async def test_a_newer_format_is_refused(database):
    await migrate(database)
    newer = sa.text("UPDATE alembic_version SET version_num = '9999'")
    await database.write(lambda db: db.execute(newer).rowcount)
    with pytest.raises(UnusableDatabase, match="format 9999, from a newer release"):
        await migrate(database)
    assert await inspected(database, MigrationContext.get_current_revision) == "9999"


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        (
            "CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('9')",
            "newer release",
        ),
        ("CREATE TABLE games (chess)", "another program"),
        ("CREATE TABLE alembic_version AS SELECT 'ae1027a6acf' AS version_num", "another program"),
    ],
)
async def test_a_refused_file_is_untouched(tmp_path, script, reason):
    file = tmp_path / "other.db"
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)
    before = file.read_bytes()
    async with aclosing(Database(f"sqlite:///{file}")) as database:
        with pytest.raises(UnusableDatabase, match=reason):
            await migrate(database)
    assert file.read_bytes() == before
