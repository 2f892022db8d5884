"""Copying a whole database: to a backup file, or to another server."""

import asyncio
from pathlib import Path

import sqlalchemy as sa

from bot.storage.database import Connection, Database
from bot.storage.errors import UnusableDatabase
from bot.storage.health import check_integrity
from bot.storage.migrate import migrate, table_names, upgrade
from bot.storage.sqlite_file import create_private
from bot.storage.status import format_of, require_format

_SQLITE_IDS = sa.table("sqlite_sequence", sa.column("name"), sa.column("seq"))


async def back_up(database: Database, target: Path) -> None:
    """Write one moment of a live SQLite database to a new file."""
    if not database.file:
        raise UnusableDatabase("This command copies SQLite; back up PostgreSQL with pg_dump.")
    if not database.file.exists():
        raise UnusableDatabase(f"There is no database at {database.file.path}.")
    if target.exists():  # noqa: ASYNC240
        raise UnusableDatabase(f"{target} already exists, and a backup never overwrites a file.")
    if not target.parent.is_dir():
        raise UnusableDatabase(f"There is no folder {target.parent} to back up to.")
    # Under another name until it is whole, so that half a backup is never taken for one.
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    await check_integrity(database)
    try:
        create_private(partial)
        await database.read(_vacuum_into, partial)
        partial.rename(target)
    finally:
        partial.unlink(missing_ok=True)


def _vacuum_into(db: Connection, file: Path) -> None:
    with db.engine.connect() as writable:
        writable.execute(sa.text("VACUUM INTO :file"), {"file": str(file)})


async def copy(source: Database, target: Database) -> int:
    """Copy every row into an empty database, all or nothing, and return how many.

    The source keeps its format, so the release that wrote it can still open it.
    """
    await require_format(source)
    await asyncio.to_thread(_check_stopped, source)
    if await format_of(target):
        await target.read(_check_empty)  # before it is migrated: it may be another bot's
    await migrate(target)
    return await target.write_at_length(lambda writer: _copy(source, writer))


def _check_stopped(source: Database) -> None:
    with source.alone():
        pass


def _check_empty(db: Connection) -> None:
    names = set(table_names()).intersection(sa.inspect(db).get_table_names())
    if any(db.scalar(sa.select(sa.exists().select_from(sa.table(name)))) for name in names):
        raise UnusableDatabase("The target database already holds data; use an empty one.")


def _copy(source: Database, writer: Connection) -> int:
    # Each side's own column types turn its booleans, dates and times to and from Python's.
    names, originals, copies = table_names(), sa.MetaData(), sa.MetaData()
    copies.reflect(writer, only=names)
    copied = 0
    with source.alone() as reader:  # a running bot's later moves would be left behind
        upgrade(reader)
        originals.reflect(reader, only=names)
        for table in copies.sorted_tables:
            original = originals.tables[table.name]
            everything = original.select().execution_options(yield_per=2000)
            for rows in reader.execute(everything).mappings().partitions():
                writer.execute(table.insert(), [dict(row) for row in rows])
                copied += len(rows)
            if "id" in table.primary_key.columns and table.autoincrement_column is not None:
                _continue_ids(writer, table, _last_id(reader, original))
    return copied


def _last_id(db: Connection, table: sa.Table) -> int:
    """Deleted rows count: old buttons still name their ids."""
    if db.dialect.name == "sqlite":
        issued = sa.select(_SQLITE_IDS.c.seq).where(_SQLITE_IDS.c.name == table.name)
    else:
        sequence = sa.func.pg_get_serial_sequence(table.name, "id")
        issued = sa.select(sa.func.pg_sequence_last_value(sequence))
    largest = sa.select(sa.func.max(table.c.id))
    return max(db.scalar(issued) or 0, db.scalar(largest) or 0)


def _continue_ids(db: Connection, table: sa.Table, last: int) -> None:
    if db.dialect.name == "sqlite":
        db.execute(_SQLITE_IDS.delete().where(_SQLITE_IDS.c.name == table.name))
        db.execute(_SQLITE_IDS.insert().values(name=table.name, seq=last))
    elif last:
        sequence = sa.func.pg_get_serial_sequence(table.name, "id")
        db.execute(sa.select(sa.func.setval(sequence, last)))
