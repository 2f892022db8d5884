"""Looking at a database without creating or migrating it."""

from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from bot.storage.database import Connection, Database, UnusableDatabase, lacks_rights
from bot.storage.migrate import check_known, table_names

_OUT_OF_REACH = sa.text("""
    SELECT own.relname FROM pg_class own, unnest(ARRAY['SELECT', 'INSERT', 'UPDATE', 'DELETE']) need
    WHERE own.relname = ANY(:tables) AND pg_table_is_visible(own.oid)
        AND NOT has_table_privilege(own.oid, need)
    UNION SELECT relname FROM pg_class
    WHERE replace(relname, '_id_seq', '') = ANY(:tables) AND pg_table_is_visible(oid)
        AND CASE WHEN relkind = 'S' THEN NOT has_sequence_privilege(oid, 'USAGE, UPDATE') END
    ORDER BY 1
""")


class Format(NamedTuple):
    stored: str | None  # None until the first start
    latest: str


def sqlite_file(database: Database) -> Path | None:
    return Path(database.engine.url.database or "").absolute() if database.is_sqlite else None


async def format_of(database: Database) -> Format:
    scripts = ScriptDirectory(Path(__file__).with_name("migrations"))
    known = [script.revision for script in scripts.walk_revisions()]  # the latest first
    if (file := sqlite_file(database)) and not file.exists():  # connecting would create it
        return Format(None, known[0])
    stored = await database.read(lambda db: MigrationContext.configure(db).get_current_revision())
    check_known(stored, known)
    return Format(stored, known[0])


async def check_rights(database: Database) -> None:
    """A write to one table says nothing of PostgreSQL's rights to the others."""
    if not database.is_sqlite:
        tables = {"tables": table_names()}
        if name := await database.read(Connection.scalar, _OUT_OF_REACH, tables):
            raise UnusableDatabase(lacks_rights(f"to {name}"))
