"""Reads and transactions, each of them one trip to a thread that keeps its own connection."""

import asyncio
import re
import sqlite3
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar
from urllib.parse import quote

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from bot.storage import trip
from bot.storage.errors import CommitUnsure as CommitUnsure
from bot.storage.errors import StorageError as StorageError
from bot.storage.errors import UnusableDatabase as UnusableDatabase
from bot.storage.sqlite import Sqlite

if TYPE_CHECKING:  # psycopg is an extra
    from bot.storage.postgres import Postgres, Receipt

Connection = sa.Connection
P = ParamSpec("P")
T = TypeVar("T")

_TRIES = 3
_FAULTS_OF_A_QUERY = (  # and not of the database
    sa.exc.IntegrityError,
    sa.exc.ProgrammingError,
    sa.exc.DataError,
    sqlite3.IntegrityError,
)
_DEADLOCK, _NOT_ALLOWED = "40P01", "42501"
_LONGEST_JOB = 3600.0  # seconds
# A password runs to the first @ after which the rest reads as a host, a name and options.
_PASSWORD = re.compile(
    r"^(postgres[^:]*://[^:/]*:)(.*?)(?=@[^@/?]*(/[^@?]*)?(\?([A-Za-z]\w\w+=.*)?)?$)"
)


def _backend(address: str) -> "Sqlite | Postgres":
    address = _PASSWORD.sub(lambda found: found[1] + quote(found[2], safe="%"), address)
    try:
        url = sa.make_url(address)
    except (sa.exc.ArgumentError, ValueError):
        url = sa.URL.create("")
    options = {
        "poolclass": sa.NullPool,
        "hide_parameters": True,
        "execution_options": {"preserve_rowcount": True},  # or psycopg loses an INSERT's
    }
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return Sqlite(url, **options)
    if url.get_backend_name() not in ("postgres", "postgresql") or "@" in (url.host or ""):
        raise UnusableDatabase(
            "A database URL must look like sqlite:///penguin.db or"
            " postgres://user:password@host/name, with no quotes or other words around it."
        )
    if not find_spec("psycopg"):
        raise UnusableDatabase("PostgreSQL needs Penguin to be installed with its postgres extra.")
    from bot.storage.postgres import Postgres

    return Postgres(url, **options)


class Database:
    """`work` may run again after a deadlock or a lost connection, so it changes only rows."""

    def __init__(self, url: str) -> None:
        self._backend = _backend(url)
        self.engine = self._backend.engine
        self.is_sqlite = isinstance(self._backend, Sqlite)
        self._readers = ThreadPoolExecutor(self._backend.readers, "database-reader")
        self._writers = ThreadPoolExecutor(self._backend.writers, "database-writer")
        self._connections: dict[int, Connection] = {}  # by thread

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Each statement sees all that was committed before it."""
        return await self._call(lambda db: query(db, *args, **kwargs), trip.PATIENCE, writing=False)

    async def glance(
        self, query: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """A `read` of a few rows by key, which SQLite answers sooner than a thread could wake."""
        if isinstance(self._backend, Sqlite):
            with suppress(sa.exc.DBAPIError, sqlite3.DatabaseError):  # `read` waits, or says why
                return self._backend.glance(lambda db: query(db, *args, **kwargs))
        return await self.read(query, *args, **kwargs)

    async def write(
        self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """A transaction. Reads see others' commits, so writes state what they expect to find."""
        return await self._call(lambda db: work(db, *args, **kwargs), trip.PATIENCE, writing=True)

    async def jot(
        self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """A `write` of a row by key, which survives a kill but need not survive a power cut."""
        if isinstance(self._backend, Sqlite):
            with suppress(sa.exc.DBAPIError, sqlite3.DatabaseError):  # `write` waits, or says why
                return self._backend.jot(lambda db: work(db, *args, **kwargs))
        return await self.write(work, *args, **kwargs)

    async def write_at_length(self, work: Callable[[Connection], T]) -> T:
        """A transaction that may take minutes, such as a migration."""
        return await self._call(work, _LONGEST_JOB, writing=True)

    async def ping(self) -> None:
        await self.read(Connection.scalar, sa.select(1))

    async def check_write(self) -> None:
        """Raise StorageError unless a write reaches the disk. It leaves no row behind."""

        def scribble(db: Connection) -> None:
            db.exec_driver_sql("INSERT INTO notes (name, value) VALUES ('check_write', '')")
            db.exec_driver_sql("DELETE FROM notes WHERE name = 'check_write'")

        try:
            await self.write(scribble)
        except sa.exc.ProgrammingError as error:  # the table has gone
            raise StorageError(cause(error)) from error

    async def aclose(self) -> None:
        """Calls under way end first."""
        await asyncio.to_thread(self._close)
        if isinstance(self._backend, Sqlite):
            self._backend.close()

    def _close(self) -> None:
        self._writers.shutdown()
        self._readers.shutdown()
        while self._connections:
            self._connections.popitem()[1].invalidate()  # closes it without a word to the server

    async def _call(self, work: Callable[[Connection], T], grace: float, *, writing: bool) -> T:
        threads = self._writers if writing else self._readers
        result, receipt = await trip.Trip(threads, lambda: self._run(work, writing), grace).result()
        if receipt:
            await self._confirm(receipt)
        return result

    def _run(self, work: Callable[[Connection], T], writing: bool) -> tuple[T, "Receipt | None"]:
        tries = 0
        while True:
            try:
                return self._try(work, writing)
            except _FAULTS_OF_A_QUERY as error:
                if _state_of(error) == _NOT_ALLOWED:
                    raise UnusableDatabase(lacks_rights(cause(error))) from error
                raise
            except (sa.exc.DBAPIError, sqlite3.DatabaseError) as error:
                if trip.current.get().abandoned:
                    raise StorageError("it did not answer") from error
                if (tries := tries + 1) == _TRIES or not _is_passing(error):
                    raise StorageError(cause(error)) from error

    def _try(self, work: Callable[[Connection], T], writing: bool) -> tuple[T, "Receipt | None"]:
        thread = threading.get_ident()
        if not (db := self._connections.pop(thread, None)):
            db = self.engine.connect()
            if not writing:
                self._backend.set_to_read(db)
        try:
            with self._backend.using(db, writing=writing):
                result = work(db)
            if writing and trip.current.get().abandoned:
                raise StorageError("it did not answer")
            return result, self._backend.commit(db) if writing else None
        except BaseException as error:
            # After a failover only a new connection will do. SQLite's could not be opened again
            # on a full disk, where reads still work.
            if isinstance(error, sa.exc.DBAPIError) and not self.is_sqlite:
                db.invalidate()
            _roll_back(db)
            raise
        finally:
            if not db.invalidated:
                self._connections[thread] = db

    async def _confirm(self, receipt: "Receipt") -> None:
        status: str | None = "in progress"
        with suppress(TimeoutError, sa.exc.DBAPIError):
            async with asyncio.timeout(trip.PATIENCE):
                while status == "in progress":
                    await asyncio.sleep(0.05)
                    with suppress(StorageError):
                        status = await self.read(receipt.status)
        if status == "aborted":
            raise StorageError("the connection was lost before the change was saved")
        if status != "committed":
            raise CommitUnsure("the connection was lost, and the change may or may not be saved")


def _roll_back(db: Connection) -> None:
    try:
        db.rollback()
        if not db.invalidated:
            db.connection.rollback()  # SQLAlchemy takes a failed COMMIT to have ended it
    except Exception:
        db.invalidate()  # closing rolls back too


def _is_passing(error: Exception) -> bool:
    return isinstance(error, sa.exc.DBAPIError) and (
        error.connection_invalidated or _state_of(error) == _DEADLOCK
    )


def _state_of(error: Exception) -> str | None:
    return getattr(getattr(error, "orig", None), "sqlstate", None)


def lacks_rights(to_what: str) -> str:
    return (
        f"The database's user lacks rights ({to_what}): make it the owner of the database, or"
        " grant it all on the schema, its tables and its sequences."
    )


def cause(error: Exception) -> str:
    """The driver's own words, without the statement."""
    return str(getattr(error, "orig", error)).partition("\n")[0]


def upsert(db: Connection, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that can take an ON CONFLICT clause."""
    return sqlite.insert(table) if db.dialect.name == "sqlite" else postgresql.insert(table)


def insert_new(db: Connection, table: sa.Table, /, **values: Any) -> bool:
    """Insert a row unless its key is taken, and say whether it went in."""
    return bool(db.execute(upsert(db, table).values(**values).on_conflict_do_nothing()).rowcount)


def put(db: Connection, table: sa.Table, /, **values: Any) -> None:
    """Insert a row, or write these values over the row that has its key."""
    statement = upsert(db, table).values(**values)
    db.execute(statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=values))


def lock_key(db: Connection, key: int) -> None:
    """Hold a signed 64-bit key until the transaction ends. SQLite's writer already holds all."""
    if db.dialect.name != "sqlite":
        db.execute(sa.select(sa.func.pg_advisory_xact_lock(sa.literal(key, sa.BigInteger))))
