"""Statements that SQLite and PostgreSQL spell differently."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

_LOCK = sa.select(sa.func.pg_advisory_xact_lock(sa.bindparam("key", type_=sa.BigInteger)))


def upsert(db: sa.Connection, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that can take an ON CONFLICT clause."""
    return sqlite.insert(table) if db.dialect.name == "sqlite" else postgresql.insert(table)


def insert_new(db: sa.Connection, table: sa.Table, /, **values: Any) -> bool:
    """Insert a row unless its key is taken, and say whether it went in."""
    return bool(db.execute(upsert(db, table).values(**values).on_conflict_do_nothing()).rowcount)


def put(db: sa.Connection, table: sa.Table, /, **values: Any) -> None:
    """Insert a row, or write these values over the row that has its key."""
    statement = upsert(db, table).values(**values)
    db.execute(statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=values))


def lock_key(db: sa.Connection, key: int) -> None:
    """Hold a signed 64-bit key until the transaction ends. SQLite's writer already holds all."""
    if db.dialect.name != "sqlite":
        db.execute(_LOCK, {"key": key})
