"""Whether a database answers, takes writes and is whole. Each check raises StorageError if not."""

import asyncio

import sqlalchemy as sa

from bot.storage.database import Connection, Database
from bot.storage.errors import StorageError, cause
from bot.storage.tables import notes


async def ping(database: Database) -> None:
    await database.read(Connection.scalar, sa.select(1))


async def check_write(database: Database) -> None:
    """The write reaches the disk, and leaves no row behind."""

    def add_and_remove(db: Connection) -> None:
        db.execute(notes.insert().values(name="check_write", value=""))
        db.execute(notes.delete().filter_by(name="check_write"))

    try:
        await database.write(add_and_remove)
    except sa.exc.ProgrammingError as error:  # the table has gone
        raise StorageError(cause(error)) from error


async def check_integrity(database: Database) -> None:
    """Of a SQLite file, which is read through."""
    if database.file:
        await asyncio.to_thread(database.file.check_integrity)
