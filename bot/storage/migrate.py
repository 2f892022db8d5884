"""Bringing a database up to this release's format."""

import threading
from collections.abc import Callable, Container
from contextlib import suppress
from pathlib import Path

import sqlalchemy as sa

from bot.storage.database import Connection, Database, UnusableDatabase, cause, lock_key

_SCRIPTS = Path(__file__).with_name("migrations")
_MIGRATION_LOCK = 0x50454E47  # "PENG"
_alembic = threading.Lock()  # it keeps the migration under way in a global


async def migrate(database: Database) -> None:
    """Migrate in one transaction, under a lock: a second process waits, then finds it done."""
    await database.ping()  # a silent server is given up on in seconds, and a migration is not
    await _set_up(database, _upgrade_if_behind)
    if database.is_sqlite:
        # Only now: the journal mode is written to the file, and a refused one stays untouched.
        await database.write(_use_wal)


async def rehearse(database: Database) -> None:
    """Migrate and roll back, to fail as `migrate` would."""

    class Rehearsed(Exception):
        pass

    def upgrade_and_fail(db: Connection) -> None:
        _upgrade(db)
        raise Rehearsed

    with suppress(Rehearsed):
        await _set_up(database, upgrade_and_fail)


async def _set_up(database: Database, upgrade: Callable[[Connection], None]) -> None:
    try:
        await database.write_at_length(upgrade)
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


def _upgrade_if_behind(db: Connection) -> None:
    """Most starts need no Alembic, which would keep 12 MB for good."""
    newest = max(file.name[:4] for file in (_SCRIPTS / "versions").glob("[0-9]*.py"))
    stamp = sa.table("alembic_version", sa.column("version_num"))
    if not sa.inspect(db).has_table(stamp.name) or db.scalar(stamp.select()) != newest:
        _upgrade(db)


def check_known(found: str | None, known: Container[str]) -> None:
    if not found or found in known:
        return
    if found.isdigit():
        raise UnusableDatabase(
            f"The database is in format {found}, from a newer release of Penguin, and was left"
            " untouched: upgrade Penguin to open it."
        )
    raise _anothers("alembic_version")


def _anothers(tables: str) -> UnusableDatabase:
    return UnusableDatabase(
        f"The database holds another program's tables ({tables}), and was left untouched: give"
        " Penguin one of its own."
    )


def _upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config
    from alembic.runtime.migration import MigrationContext
    from alembic.script import ScriptDirectory

    lock_key(connection, _MIGRATION_LOCK)
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_SCRIPTS).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    found = MigrationContext.configure(connection).get_current_revision()
    check_known(found, known)
    try:
        with _alembic:
            command.upgrade(config, "head")
    except sa.exc.DBAPIError as error:
        # Other tables may share the database, so long as none has a name that Penguin needs.
        if getattr(error.orig, "sqlstate", "") == "42P07" or "already exists" in cause(error):
            raise _anothers(cause(error)) from error
        raise


def table_names() -> list[str]:
    """Penguin's own tables: those that the migrations make in an empty database."""
    with sa.create_engine("sqlite://", poolclass=sa.NullPool).begin() as db:
        _upgrade(db)
        return [name for name in sa.inspect(db).get_table_names() if name != "alembic_version"]
