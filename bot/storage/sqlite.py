"""A SQLite connection that goes to its thread only for calls that can touch the disk."""

import sqlite3
from collections.abc import Callable
from functools import partial
from typing import Any

import aiosqlite

_ROWS_AT_A_TIME = 64


class _Connection(aiosqlite.Connection):
    """A trip to the thread costs more than a query by key, and a query would take five."""

    _thread_is_idle = True

    async def _execute(self, fn: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        instant = fn.__qualname__ in ("Connection.cursor", "Cursor.close") or (
            fn.__qualname__ == "Connection.rollback" and not self.in_transaction
        )
        if instant and self._thread_is_idle:
            return fn(*args, **kwargs)
        self._thread_is_idle = False  # and so it stays, if this is cancelled
        result = await super()._execute(fn, *args, **kwargs)  # type: ignore[no-untyped-call]
        self._thread_is_idle = True
        return result


def connect(file: str, **options: Any) -> aiosqlite.Connection:
    connection = _Connection(partial(sqlite3.connect, file, **options), _ROWS_AT_A_TIME)
    connection._thread.daemon = True
    return connection
