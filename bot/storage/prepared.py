"""Statements that every move runs, for which SQLAlchemy's work costs several times SQLite's."""

import sqlite3
from collections import namedtuple
from collections.abc import Callable, Mapping, Sequence
from typing import Any, cast

import sqlalchemy as sa

Row = Any  # a tuple whose fields have the columns' names
_Statement = sa.Select[*tuple[Any, ...]] | sa.CompoundSelect[*tuple[Any, ...]] | sa.Update
_Converters = list[tuple[int, Callable[[Any], Any]]]


class Prepared:
    """On SQLite it is compiled once, and then goes straight to the driver with the same results."""

    def __init__(self, statement: _Statement) -> None:
        self.statement = statement
        self._compiled: dict[tuple[str, ...], _Compiled] = {}  # an UPDATE sets what it is given

    def rows(self, db: sa.Connection, /, **values: object) -> Sequence[Row]:
        if compiled := self._for_sqlite(db, values):
            return list(map(compiled.row, compiled.run(db, values)))
        return db.execute(self.statement, values).all()

    def first(self, db: sa.Connection, /, **values: object) -> Row | None:
        return next(iter(self.rows(db, **values)), None)

    def number(self, db: sa.Connection, /, **values: object) -> int | None:
        """The first row's first value, or None."""
        return row[0] if (row := self.first(db, **values)) else None

    def change(self, db: sa.Connection, /, **values: object) -> int:
        """Run an UPDATE, and say how many rows it found."""
        if compiled := self._for_sqlite(db, values):
            return compiled.run(db, values).rowcount
        return db.execute(self.statement, values).rowcount

    def _for_sqlite(self, db: sa.Connection, values: Mapping[str, object]) -> "_Compiled | None":
        if db.dialect.name != "sqlite":
            return None
        if (names := tuple(values)) not in self._compiled:
            self._compiled[names] = _Compiled(self.statement, db.dialect, names)
        return self._compiled[names]


class _Compiled:
    def __init__(self, statement: _Statement, dialect: sa.Dialect, given: Sequence[str]) -> None:
        compiled = statement.compile(dialect=dialect, column_keys=given)
        self._sql, self._names = compiled.string, compiled.positiontup or []
        binds = [compiled.binds[name] for name in self._names]
        self._constants = {
            name: bind.value
            for name, bind in zip(self._names, binds, strict=True)
            if not bind.required
        }
        self._to_store = _present(
            [bind.type.dialect_impl(dialect).bind_processor(dialect) for bind in binds]
        )
        columns = statement.exported_columns
        self._from_store = _present(
            [one.type.dialect_impl(dialect).result_processor(dialect, None) for one in columns]
        )
        self._row = _row_type(list(map(str, columns.keys())))

    def run(self, db: sa.Connection, values: Mapping[str, object]) -> sqlite3.Cursor:
        named = {**self._constants, **values}
        parameters = _converted([named[name] for name in self._names], self._to_store)
        driver = cast(sqlite3.Connection, db.connection.dbapi_connection)
        return driver.execute(self._sql, parameters)

    def row(self, stored: Sequence[object]) -> Row:
        return self._row._make(_converted([*stored], self._from_store))


def _row_type(names: list[str]) -> Any:
    return namedtuple("Row", names, rename=True)


def _present(converters: Sequence[Callable[[Any], Any] | None]) -> _Converters:
    return [(place, convert) for place, convert in enumerate(converters) if convert]


def _converted(values: list[object], converters: _Converters) -> list[object]:
    for place, convert in converters:
        values[place] = convert(values[place])
    return values
