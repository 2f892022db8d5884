"""Bringing a database up to this release's format."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from bot.storage.database import Connection, Database
from bot.storage.errors import UnusableDatabase, cause, sqlstate
from bot.storage.health import check_integrity, ping
from bot.storage.statements import lock_key

_MIGRATION_LOCK = 0x50454E47  # "PENG"
_alembic = threading.Lock()  # it keeps the migration under way in a global


async def migrate(database: Database) -> None:
    """Migrate in one transaction, under a lock: a second process waits, then finds it done."""
    if database.file:
        database.file.check_can_write()
    await check_integrity(database)
    await ping(database)  # a silent server is given up on in seconds, and a migration is not
    await _set_up(database, upgrade)
    if database.file:  # only now, so that a refused file stays untouched
        database.file.make_private()
        await database.write(_use_wal)


async def rehearse(database: Database) -> None:
    """Migrate and roll back, to fail as `migrate` would."""

    class Rehearsed(Exception):
        pass

    def upgrade_and_fail(db: Connection) -> None:
        upgrade(db)
        raise Rehearsed

    with suppress(Rehearsed):
        await _set_up(database, upgrade_and_fail)


async def _set_up(database: Database, work: Callable[[Connection], None]) -> None:
    try:
        await database.write_at_length(work)
    except sa.exc.ProgrammingError as error:
        raise UnusableDatabase(f"The database cannot be set up: {cause(error)}.") from error


def _use_wal(db: Connection) -> None:
    # The mode cannot change inside a transaction, and changing it does not wait for the lock.
    # So keep the lock through the COMMIT, or a second process could take it in between.
    if db.exec_driver_sql("PRAGMA journal_mode").scalar() != "wal":
        db.exec_driver_sql("PRAGMA locking_mode = EXCLUSIVE")
        db.exec_driver_sql("COMMIT")
        db.exec_driver_sql("PRAGMA locking_mode = NORMAL")
        db.exec_driver_sql("PRAGMA journal_mode = WAL")
        db.exec_driver_sql("BEGIN IMMEDIATE")  # which creates the WAL


def _config(db: Connection | None = None) -> Config:
    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", "bot.storage:migrations")
    return config


@cache
def formats() -> list[str]:
    """Those that this release knows, the latest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]


def stored_format(db: Connection) -> str | None:
    """None until the first start. One that this release does not know is refused."""
    found = MigrationContext.configure(db).get_current_revision()
    if not found or found in formats():
        return found
    if found.isdigit():
        raise UnusableDatabase(
            f"The database is in format {found}, from a newer release of Penguin, and was left"
            " untouched: upgrade Penguin to open it."
        )
    raise _foreign_tables("alembic_version")


def _foreign_tables(tables: str) -> UnusableDatabase:
    return UnusableDatabase(
        f"The database holds another program's tables ({tables}), and was left untouched: give"
        " Penguin one of its own."
    )


def upgrade(db: Connection) -> None:
    lock_key(db, _MIGRATION_LOCK)
    if stored_format(db) == formats()[0]:
        return
    try:
        with _alembic:
            command.upgrade(_config(db), "head")
    except sa.exc.DBAPIError as error:
        # Other tables may share the database, so long as none has a name that Penguin needs.
        if sqlstate(error) == "42P07" or "already exists" in cause(error):
            raise _foreign_tables(cause(error)) from error
        raise


def table_names() -> list[str]:
    """Penguin's own tables: those that the migrations make in an empty database."""
    with sa.create_engine("sqlite://", poolclass=sa.NullPool).begin() as db:
        upgrade(db)
        return [name for name in sa.inspect(db).get_table_names() if name != "alembic_version"]
