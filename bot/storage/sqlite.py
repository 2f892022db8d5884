"""What is particular to SQLite."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, cast

import sqlalchemy as sa

from bot.storage import trip


class _Driver(sqlite3.Connection):
    cursors: list[sqlite3.Cursor]

    def cursor(self) -> sqlite3.Cursor:  # type: ignore[override]
        self.cursors.append(cursor := super().cursor())
        return cursor


class Sqlite:
    readers, writers = 4, 1  # a queue for the one writer is fair, where its lock would be polled

    def __init__(self, url: sa.URL, **options: Any) -> None:
        self._file = str(Path(url.database or "").expanduser())
        url = url.set(drivername="sqlite", database=self._file)
        self.engine = sa.create_engine(
            url, creator=partial(self._connect, trip.PATIENCE), **options
        )
        self._impatient = sa.create_engine(url, creator=partial(self._connect, 0), **options)

    def connect_to_glance(self) -> sa.Connection:
        """A reader that fails where another would wait, so that the event loop may use it."""
        self.set_to_read(db := self._impatient.connect())
        return db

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
        driver = cast(_Driver, db.connection.dbapi_connection)
        if writing:
            driver.execute("BEGIN IMMEDIATE")
        try:
            yield
        finally:
            # A result left half read would keep this connection in the past.
            while driver.cursors:
                driver.cursors.pop().close()

    def commit(self, db: sa.Connection) -> None:
        db.commit()
