"""Looking at a database without creating or migrating it."""

import sqlalchemy as sa

from bot.storage.database import Connection, Database
from bot.storage.errors import LacksRights, UnusableDatabase
from bot.storage.health import check_integrity
from bot.storage.migrate import stored_format, table_names

_OUT_OF_REACH = sa.text("""
    SELECT own.relname FROM pg_class own, unnest(ARRAY['SELECT', 'INSERT', 'UPDATE', 'DELETE']) need
    WHERE own.relname = ANY(:tables) AND pg_table_is_visible(own.oid)
        AND NOT has_table_privilege(own.oid, need)
    UNION SELECT relname FROM pg_class
    WHERE replace(relname, '_id_seq', '') = ANY(:tables) AND pg_table_is_visible(oid)
        AND CASE WHEN relkind = 'S' THEN NOT has_sequence_privilege(oid, 'USAGE, UPDATE') END
    ORDER BY 1
""")


def location(database: Database) -> str:
    return str(database.file.path) if database.file else "PostgreSQL"


async def format_of(database: Database) -> str | None:
    """None until the first start."""
    if database.file and not database.file.exists():  # connecting would create it
        database.file.check_can_open()
        return None
    await check_integrity(database)
    return await database.read(stored_format)


async def require_format(database: Database) -> str:
    if stored := await format_of(database):
        return stored
    raise UnusableDatabase(
        f"Penguin has no database yet ({location(database)}): check DATABASE_URL, or start the bot."
    )


async def check_rights(database: Database) -> None:
    """A write to one table says nothing of PostgreSQL's rights to the others."""
    if not database.file:
        tables = {"tables": table_names()}
        if name := await database.read(Connection.scalar, _OUT_OF_REACH, tables):
            raise LacksRights(f"to {name}")
