"""Reads and transactions. Each is one call on a thread that keeps its own connection."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa

from bot.storage import timed_call
from bot.storage.errors import (
    CommitUnsure,
    LacksRights,
    StorageError,
    explained,
    sqlstate,
)
from bot.storage.sqlite import Sqlite
from bot.storage.timed_call import TimedCall
from bot.storage.urls import backend_for

if TYPE_CHECKING:  # psycopg is an extra
    from bot.storage.postgres import Receipt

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
_DRIVER_ERRORS = sa.exc.DBAPIError, sqlite3.DatabaseError
_DEADLOCK = "40P01"
_LONGEST_JOB = 3600.0  # seconds


class Database:
    """`work` may run again after a deadlock or a lost connection, so it changes only rows."""

    def __init__(self, url: str) -> None:
        self._backend = backend_for(url)
        self.engine = self._backend.engine
        self.file = self._backend.file if isinstance(self._backend, Sqlite) else None
        self._readers = ThreadPoolExecutor(self._backend.readers, "database-reader")
        self._writers = ThreadPoolExecutor(self._backend.writers, "database-writer")
        self._connections: dict[int, Connection] = {}  # by thread

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Each statement sees all that was committed before it."""
        return await self._call(lambda db: query(db, *args, **kwargs), writing=False)

    async def write(
        self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """A transaction. Reads see others' commits, so writes state what they expect to find."""
        return await self._call(lambda db: work(db, *args, **kwargs), writing=True)

    async def write_at_length(self, work: Callable[[Connection], T]) -> T:
        """A transaction that may take minutes, such as a migration."""
        return await self._call(work, writing=True, grace=_LONGEST_JOB)

    @contextmanager
    def alone(self) -> Iterator[Connection]:
        """A transaction on the calling thread, for a tool that has no other call under way.

        It is rolled back, and raises InUse beside a running bot.
        """
        self._disconnect()
        try:
            with self.engine.connect() as db, self._backend.alone(db):
                yield db
        except _DRIVER_ERRORS as error:
            raise explained(error) from error
        finally:
            self._disconnect()

    async def aclose(self) -> None:
        """Calls under way end first."""
        await asyncio.to_thread(self._close)

    def _close(self) -> None:
        self._writers.shutdown()
        self._readers.shutdown()
        self._disconnect()

    def _disconnect(self) -> None:
        while self._connections:
            self._connections.popitem()[1].invalidate()  # closes it without a word to the server
        if self.file:
            self.file.forget()

    async def _call(self, work: Callable[[Connection], T], *, writing: bool, grace: float = 0) -> T:
        threads = self._writers if writing else self._readers
        call = TimedCall(threads, lambda: self._run(work, writing), grace or timed_call.TIMEOUT)
        result, receipt = await call.result()
        if receipt:
            await self._confirm(receipt)
        return result

    def _run(self, work: Callable[[Connection], T], writing: bool) -> tuple[T, "Receipt | None"]:
        tries = 0
        while True:
            try:
                return self._try(work, writing)
            except _FAULTS_OF_A_QUERY as error:
                if isinstance(ours := explained(error), LacksRights):
                    raise ours from error
                raise
            except _DRIVER_ERRORS as error:
                if timed_call.current.get().abandoned:
                    raise StorageError("it did not answer") from error
                if (tries := tries + 1) == _TRIES or not _is_passing(error):
                    raise explained(error) from error

    def _try(self, work: Callable[[Connection], T], writing: bool) -> tuple[T, "Receipt | None"]:
        thread = threading.get_ident()
        if not (db := self._connections.pop(thread, None)):
            db = self.engine.connect()
            if not writing:
                self._backend.set_to_read(db)
        try:
            with self._backend.using(db, writing=writing):
                result = work(db)
            if writing and timed_call.current.get().abandoned:
                raise StorageError("it did not answer")
            return result, self._backend.commit(db) if writing else None
        except BaseException as error:
            # After a failover only a new connection will do. SQLite's could not be opened again
            # on a full disk, where reads still work.
            if isinstance(error, sa.exc.DBAPIError) and not self.file:
                db.invalidate()
            _roll_back(db)
            raise
        finally:
            if not db.invalidated:
                self._connections[thread] = db

    async def _confirm(self, receipt: "Receipt") -> None:
        status: str | None = "in progress"
        with suppress(TimeoutError, sa.exc.DBAPIError):
            async with asyncio.timeout(timed_call.TIMEOUT):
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
        error.connection_invalidated or sqlstate(error) == _DEADLOCK
    )
