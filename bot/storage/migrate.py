"""Bringing a database up to this release's format."""

from pathlib import Path

import sqlalchemy as sa

from bot.storage.database import Database, UnusableDatabase
from bot.storage.tables import metadata

_MIGRATION_LOCK = 0x50454E47  # "PENG"


async def migrate(database: Database) -> None:
    """Migrate in one transaction, under a lock: a second process waits, then finds it done."""
    try:
        async with database.write() as connection:
            await connection.run_sync(_upgrade)
    except sa.exc.ProgrammingError as error:  # above all, a user who may not create tables
        cause = str(error.orig).partition("\n")[0].rpartition(">: ")[2]
        raise UnusableDatabase(f"The database cannot be set up: {cause}.") from error
    if database.is_sqlite:
        # Only now: the journal mode is written to the file, and a refused one stays untouched.
        async with database.write() as connection:
            await connection.exec_driver_sql("PRAGMA journal_mode = WAL")


def _upgrade(connection: sa.Connection) -> None:
    from alembic import command
    from alembic.config import Config
    from alembic.runtime.migration import MigrationContext
    from alembic.script import ScriptDirectory

    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))

    config = Config(attributes={"connection": connection})
    scripts = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", scripts.replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    found = MigrationContext.configure(connection).get_current_revision()
    if found and found not in known:
        raise UnusableDatabase(
            f"The database is in format {found}, from a newer release of Penguin, and was left"
            " untouched: upgrade Penguin to open it."
        )
    if not found and set(sa.inspect(connection).get_table_names()) & set(metadata.tables):
        raise UnusableDatabase(
            "The database holds another program's tables, and was left untouched: give Penguin"
            " one of its own."
        )
    command.upgrade(config, "head")
