"""Connections and transactions."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.storage.sqlite import connect

Connection = AsyncConnection

PATIENCE = 5.0  # seconds to wait for a lock, a connection or an answer


class StorageError(Exception):
    """The database cannot be used just now. The message is for the operator."""


class UnusableDatabase(StorageError):
    """Waiting will not help: the address is wrong, or the data is not for this release."""


def _engine(address: str) -> AsyncEngine:
    try:
        url = sa.make_url(address)
    except (sa.exc.ArgumentError, ValueError):
        url = sa.URL.create("")
    backend = url.get_backend_name()
    if backend == "sqlite" and url.database not in (None, "", ":memory:"):
        return _sqlite_engine(url)
    if backend in ("postgres", "postgresql"):
        return _postgres_engine(url)
    raise UnusableDatabase(
        "A database URL must look like sqlite:///penguin.db or postgres://user:password@host/name."
    )


def _sqlite_engine(url: sa.URL) -> AsyncEngine:
    engine = create_async_engine(
        url.set(drivername="sqlite+aiosqlite", database=str(Path(url.database or "").expanduser())),
        connect_args={
            "async_creator_fn": connect,
            "timeout": PATIENCE,
            "isolation_level": "IMMEDIATE",
        },
        pool_size=6,
        max_overflow=0,
        pool_timeout=PATIENCE,
        hide_parameters=True,
    )

    @sa.event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        # FULL: a move that was acknowledged survives a power cut, not only a crash.
        for pragma in ("synchronous = FULL", "foreign_keys = ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgres_engine(url: sa.URL) -> AsyncEngine:
    if not find_spec("asyncpg"):
        raise UnusableDatabase("PostgreSQL needs Penguin to be installed with its postgres extra.")
    # asyncpg reads libpq's own URL options, sslmode among them, but has no channel binding.
    dsn = url.set(drivername="postgresql").difference_update_query(
        ["channel_binding", "connect_timeout"]
    )
    return create_async_engine(
        "postgresql+asyncpg://",
        connect_args={
            "dsn": dsn.render_as_string(hide_password=False),
            "timeout": PATIENCE,
            "command_timeout": PATIENCE * 2,
        },
        pool_size=10,
        max_overflow=0,
        pool_timeout=PATIENCE,
        pool_pre_ping=True,
        hide_parameters=True,
    )


def _is_outage(error: Exception) -> bool:
    """Whether the database failed, as opposed to a query being wrong."""
    if isinstance(error, sa.exc.IntegrityError | sa.exc.ProgrammingError | sa.exc.DataError):
        return False
    from_asyncpg = type(error).__module__.startswith("asyncpg")  # unwrapped, while connecting
    return from_asyncpg or isinstance(error, sa.exc.DBAPIError | sa.exc.TimeoutError | OSError)


class Database:
    def __init__(self, url: str) -> None:
        self.engine = _engine(url)
        self.is_sqlite = self.engine.dialect.name == "sqlite"
        # SQLite has one writer. A queue here is fair, where its own lock would be polled.
        self._writer = asyncio.Lock()

    @asynccontextmanager
    async def _guarded(
        self, turn: AbstractAsyncContextManager[object]
    ) -> AsyncIterator[Connection]:
        try:
            async with turn, self.engine.connect() as connection:
                yield connection
        except Exception as error:
            if not _is_outage(error):
                raise
            cause = getattr(error, "orig", error)
            raise StorageError(str(cause).partition("\n")[0] or "it did not answer") from error

    @asynccontextmanager
    async def _turn_to_write(self) -> AsyncIterator[None]:
        async with asyncio.timeout(PATIENCE):
            await self._writer.acquire()
        try:
            yield
        finally:
            self._writer.release()

    def read(self) -> AbstractAsyncContextManager[Connection]:
        return self._guarded(nullcontext())

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Connection]:
        """A transaction. Reads see others' commits, so writes state what they expect to find."""
        turn = self._turn_to_write() if self.is_sqlite else nullcontext()
        async with self._guarded(turn) as connection:
            yield connection
            await connection.commit()

    async def ping(self) -> None:
        async with self.read() as connection:
            await connection.execute(sa.select(1))

    async def aclose(self) -> None:
        await self.engine.dispose()


def upsert(connection: Connection, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that can take an ON CONFLICT clause."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


async def insert_new(connection: Connection, table: sa.Table, **values: Any) -> bool:
    """Insert a row unless its key is taken, and say whether it went in."""
    statement = upsert(connection, table).values(**values).on_conflict_do_nothing()
    return bool((await connection.execute(statement)).rowcount)


async def put(connection: Connection, table: sa.Table, **values: Any) -> None:
    """Insert a row, or write these values over the row that has its key."""
    statement = upsert(connection, table).values(**values)
    await connection.execute(
        statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=values)
    )
