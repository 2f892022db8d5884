"""Single values that the installation remembers."""

import sqlalchemy as sa

from bot.storage.database import Connection
from bot.storage.statements import put
from bot.storage.tables import notes


def get(db: Connection, name: str) -> str | None:
    value: str | None = db.scalar(sa.select(notes.c.value).where(notes.c.name == name))
    return value


def save(db: Connection, name: str, value: str) -> None:
    put(db, notes, name=name, value=value)
