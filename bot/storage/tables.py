"""What tables are made of. Each feature declares its own; a change needs a migration."""

from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

metadata = sa.MetaData()

# A table with a `user_id` is erased with its user, unless its `info` is this.
ERASED_BY_ITS_FEATURE = {"erased": "by its feature"}


class Utc(sa.TypeDecorator[datetime]):
    """An instant. SQLite keeps no zone, so both databases store plain UTC."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def key(name: str, kind: Any, *references: sa.ForeignKey) -> sa.Column[Any]:
    return sa.Column(name, kind, *references, primary_key=True, autoincrement=False)


def required(name: str, kind: Any, default: Any = None) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, default=default)


def choice(options: type[StrEnum]) -> sa.Enum:
    return sa.Enum(options, native_enum=False, length=16)


notes = sa.Table("notes", metadata, key("name", sa.Text), required("value", sa.Text))
