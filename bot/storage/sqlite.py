"""What is particular to SQLite."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar, cast

import sqlalchemy as sa

from bot.storage import trip

T = TypeVar("T")


class _Driver(sqlite3.Connection):
    cursors: list[sqlite3.Cursor]

    def cursor(self) -> sqlite3.Cursor:  # type: ignore[override]
        self.cursors.append(cursor := super().cursor())
        return cursor

    def close_cursors(self) -> None:
        """A result left half read would keep this connection in the past."""
        while self.cursors:
            self.cursors.pop().close()


def _driver_of(db: sa.Connection) -> _Driver:
    return cast(_Driver, db.connection.dbapi_connection)


class Sqlite:
    readers, writers = 4, 1  # a queue for the one writer is fair, where its lock would be polled

    def __init__(self, url: sa.URL, **options: Any) -> None:
        self._file = os.path.expanduser(url.database or "")  # noqa: PTH111 (it never raises)
        url = url.set(drivername="sqlite", database=self._file)
        self.engine = sa.create_engine(
            url, creator=partial(self._connect, trip.PATIENCE), **options
        )
        self._impatient = sa.create_engine(url, creator=partial(self._connect, 0), **options)
        self._loops_own: sa.Connection | None = None

    def for_event_loop(self) -> sa.Connection:
        """It fails where another would wait for a lock, and leaves the disk to the writer."""
        if not self._loops_own:
            db = self._impatient.connect()
            db.exec_driver_sql("PRAGMA synchronous = NORMAL")
            db.exec_driver_sql("PRAGMA wal_autocheckpoint = 0")
            self._loops_own = db
        return self._loops_own

    def glance(self, query: Callable[[sa.Connection], T]) -> T:
        db = self.for_event_loop()
        try:
            return query(db)
        finally:
            _driver_of(db).close_cursors()

    def jot(self, work: Callable[[sa.Connection], T]) -> T:
        """A transaction on the event loop. The writer's next commit flushes it too."""
        db = self.for_event_loop()
        with _driver_of(db), self.using(db, writing=True):  # the driver commits or rolls back
            return work(db)

    def close(self) -> None:
        if self._loops_own:
            self._loops_own.invalidate()
            self._loops_own = None

    def _connect(self, patience: float) -> _Driver:
        driver = sqlite3.connect(
            self._file,
            patience,
            isolation_level=None,
            check_same_thread=False,
            factory=_Driver,
        )
        driver.cursors = []
        # FULL: a move that was acknowledged survives a power cut, not only a crash.
        driver.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")
        return driver

    def set_to_read(self, db: sa.Connection) -> None:
        db.exec_driver_sql("PRAGMA query_only = ON")

    @contextmanager
    def using(self, db: sa.Connection, *, writing: bool) -> Iterator[None]:
        driver = _driver_of(db)
        if writing:
            driver.execute("BEGIN IMMEDIATE")
        try:
            yield
        finally:
            driver.close_cursors()

    def commit(self, db: sa.Connection) -> None:
        _driver_of(db).commit()
