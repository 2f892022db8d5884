"""What is particular to SQLite."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

import sqlalchemy as sa

from bot.storage import timed_call
from bot.storage.errors import InUse, sqlite_code
from bot.storage.sqlite_file import SqliteFile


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
        self.file = SqliteFile(url.database or "")
        url = sa.URL.create("sqlite", database=str(self.file.path))
        self.engine = sa.create_engine(url, creator=self._connect, **options)

    def _connect(self) -> _Driver:
        self.file.prepare()
        driver = sqlite3.connect(
            self.file.path,
            timed_call.TIMEOUT,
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
        self.file.check_before_commit()
        _driver_of(db).commit()

    @contextmanager
    def alone(self, db: sa.Connection) -> Iterator[None]:
        """In WAL mode even an idle connection holds a shared lock, which this one excludes."""
        try:
            _driver_of(db).executescript(
                "PRAGMA busy_timeout = 500; PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE"
            )
        except sqlite3.OperationalError as error:
            if sqlite_code(error) == sqlite3.SQLITE_BUSY:
                raise InUse from error
            raise
        yield
