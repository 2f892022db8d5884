from contextlib import aclosing

import pytest
import sqlalchemy as sa

from bot.storage import notes
from bot.storage.database import Database, StorageError, UnusableDatabase
from bot.storage.migrate import migrate


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+psycopg2"])
@pytest.mark.parametrize("options", ["", "?sslmode=prefer&channel_binding=prefer"])
async def test_a_url_works_as_hosts_hand_it_out(postgres_url, scheme, options):
    url = f"{scheme}://{postgres_url.partition('://')[2]}{options}"
    async with aclosing(Database(url)) as database, database.read() as db:
        assert await db.scalar(sa.func.current_database()) == sa.make_url(postgres_url).database


async def test_sslmode_is_obeyed(postgres_url):
    async with aclosing(Database(f"{postgres_url}?sslmode=verify-full")) as database:
        with pytest.raises(StorageError):  # the test server has no certificate to trust
            await database.ping()


@pytest.mark.parametrize("url", ["penguin.db", "mysql://me:hunter2@host/db", "sqlite://", "://"])
def test_an_unusable_url_is_refused_without_quoting_it(url):
    with pytest.raises(UnusableDatabase, match="must look like") as refusal:
        Database(url)
    assert "hunter2" not in str(refusal.value)


async def test_a_transaction_that_fails_changes_nothing(database_url):
    async with aclosing(Database(database_url)) as database:
        await migrate(database)
        with pytest.raises(KeyError):
            async with database.write() as db:
                await notes.save(db, "half", "done")
                raise KeyError
        async with database.write() as db:
            await notes.save(db, "whole", "done")
        async with database.read() as db:
            assert [await notes.get(db, name) for name in ("half", "whole")] == [None, "done"]
