"""Copying a whole database: to a backup file, or to another server."""

from pathlib import Path

import sqlalchemy as sa

from bot.storage.database import Connection, Database, UnusableDatabase
from bot.storage.migrate import migrate
from bot.storage.tables import metadata

_SQLITE_IDS = sa.table("sqlite_sequence", sa.column("name"), sa.column("seq"))


def _require_data(database: Database) -> None:
    file = database.engine.url.database
    if database.is_sqlite and not Path(file or "").is_file():
        raise UnusableDatabase(f"There is no database at {file}.")


async def back_up(database: Database, target: Path) -> None:
    """Write one moment of a live SQLite database to a new file."""
    if not database.is_sqlite:
        raise UnusableDatabase("This command copies SQLite; back up PostgreSQL with pg_dump.")
    _require_data(database)
    if target.exists():  # noqa: ASYNC240
        raise UnusableDatabase(f"{target} already exists, and a backup never overwrites a file.")
    if not target.parent.is_dir():
        raise UnusableDatabase(f"There is no folder {target.parent} to back up to.")
    # Under another name until it is whole, so that half a backup is never taken for one.
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    try:
        async with database.read() as connection:
            await connection.execute(sa.text("VACUUM INTO :file"), {"file": str(partial)})
        partial.rename(target)
    finally:
        partial.unlink(missing_ok=True)


async def copy(source: Database, target: Database) -> int:
    """Copy every row into an empty database, all or nothing, and return how many."""
    _require_data(source)
    await migrate(source)
    await migrate(target)
    copied = 0
    async with source.read() as reader, target.write() as writer:
        if source.is_sqlite:
            await reader.exec_driver_sql("BEGIN")  # one snapshot for all tables
        else:
            await reader.execution_options(isolation_level="REPEATABLE READ")
        for table in metadata.sorted_tables:
            if await writer.scalar(sa.select(sa.exists(table.select()))):
                raise UnusableDatabase("The target database already holds data; use an empty one.")
        for table in metadata.sorted_tables:
            async for rows in (await reader.stream(table.select())).mappings().partitions(2000):
                await writer.execute(table.insert(), [dict(row) for row in rows])
                copied += len(rows)
            if table.autoincrement_column is not None:
                await _continue_ids(writer, table, await _last_id(reader, table))
    return copied


async def _last_id(db: Connection, table: sa.Table) -> int:
    """Deleted rows count: old buttons still name their ids."""
    if db.dialect.name == "sqlite":
        issued = sa.select(_SQLITE_IDS.c.seq).where(_SQLITE_IDS.c.name == table.name)
    else:
        sequence = sa.func.pg_get_serial_sequence(table.name, "id")
        issued = sa.select(sa.func.pg_sequence_last_value(sequence))
    largest = sa.select(sa.func.max(table.c.id))
    return max(await db.scalar(issued) or 0, await db.scalar(largest) or 0)


async def _continue_ids(db: Connection, table: sa.Table, last: int) -> None:
    if db.dialect.name == "sqlite":
        await db.execute(_SQLITE_IDS.delete().where(_SQLITE_IDS.c.name == table.name))
        await db.execute(_SQLITE_IDS.insert().values(name=table.name, seq=last))
    elif last:
        sequence = sa.func.pg_get_serial_sequence(table.name, "id")
        await db.execute(sa.select(sa.func.setval(sequence, last)))
