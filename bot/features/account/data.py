"""Everything stored about a person or a server: a copy of it, or its end."""

import gzip
import json
from collections.abc import Callable, Sequence
from typing import Any

import sqlalchemy as sa

from bot.games.events import ErasingPlayer
from bot.games.model import Snapshot, Transaction
from bot.storage.database import Connection
from bot.storage.tables import ERASED_BY_ITS_FEATURE, metadata

Export = dict[str, list[dict[str, Any]]]
EditsExport = Callable[[Snapshot, Export], None]

_LARGEST_UPLOAD = 8_000_000
_WITHHELD = {"token", "plan"}  # a board's key, and the rest of a hinted solution


def _tables_with(column: str) -> list[sa.Table]:
    return [table for table in reversed(metadata.sorted_tables) if column in table.columns]


def export(view: Snapshot, user_id: int, editors: Sequence[EditsExport]) -> tuple[str, bytes]:
    """A file's name and content: JSON, compressed if it is too large to upload."""
    tables: Export = {}
    for table in reversed(_tables_with("user_id")):
        columns = (one.label(one.name) for one in table.columns if one.name not in _WITHHELD)
        rows = view.db.execute(sa.select(*columns).where(table.c.user_id == user_id))
        tables[table.name] = [row._asdict() for row in rows]
    for edit in editors:
        edit(view, tables)
    data = json.dumps(tables, indent=1, default=str).encode()
    if len(data) > _LARGEST_UPLOAD:
        return "penguin-data.json.gz", gzip.compress(data)
    return "penguin-data.json", data


def erase(tx: Transaction, user_id: int) -> None:
    tx.lock(user_id)  # or a game being dealt would be left behind
    tx.publish(ErasingPlayer(user_id))
    for table in _tables_with("user_id"):
        if table.info != ERASED_BY_ITS_FEATURE:
            tx.db.execute(table.delete().where(table.c.user_id == user_id))


def forget_server(db: Connection, guild_id: int) -> None:
    """A row that can do without its server stays."""
    for table in _tables_with("guild_id"):
        kept = table.c.guild_id.nullable
        statement = table.update().values(guild_id=None) if kept else table.delete()
        db.execute(statement.where(table.c.guild_id == guild_id))
