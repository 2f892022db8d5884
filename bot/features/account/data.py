"""Everything stored about a person or a server: a copy of it, or its end."""

import gzip
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import chain
from typing import Any

import orjson
import sqlalchemy as sa

from bot.games.events import DetachingPlayer, ErasingPlayer
from bot.games.model import EditsExport, Snapshot, Transaction
from bot.storage.database import Connection
from bot.storage.tables import ERASED_BY_ITS_FEATURE, metadata

_LARGEST_UPLOAD = 8_000_000
_LAID_OUT = orjson.OPT_INDENT_2 | orjson.OPT_PASSTHROUGH_DATETIME | orjson.OPT_NON_STR_KEYS
_WITHHELD = {"token", "signing_key", "plan"}  # keys, and the rest of a hinted solution


def _tables_with(column: str) -> list[sa.Table]:
    return [table for table in reversed(metadata.sorted_tables) if column in table.columns]


def export(view: Snapshot, user_id: int, editors: Sequence[EditsExport]) -> tuple[str, bytes]:
    """A file's name and content: JSON, compressed if it is too large to upload.

    It is written row by row. Holding them all would cost memory, and long turns with the GIL.
    """
    file = BytesIO()
    for place, table in enumerate(reversed(_tables_with("user_id"))):
        file.write(b'%s\n"%s": [' % (b"," if place else b"{", table.name.encode()))
        for number, row in enumerate(_rows(view, table, user_id, editors)):
            file.writelines([b", " if number else b"", orjson.dumps(row, str, _LAID_OUT)])
        file.write(b"]")
    file.write(b"\n}")
    if file.tell() > _LARGEST_UPLOAD:
        return "penguin-data.json.gz", gzip.compress(file.getvalue())
    return "penguin-data.json", file.getvalue()


def _rows(
    view: Snapshot, table: sa.Table, user_id: int, editors: Sequence[EditsExport]
) -> Iterator[dict[str, Any]]:
    columns = (one.label(one.name) for one in table.columns if one.name not in _WITHHELD)
    found = view.db.execute(sa.select(*columns).where(table.c.user_id == user_id))
    # A thread that lets go of the GIL for an instant at each row is never made to give it up.
    for stored in chain.from_iterable(found.partitions(200)):
        row = stored._asdict()
        for edit in editors:
            edit(view, table.name, row)
        yield row


def erase(tx: Transaction, user_id: int) -> None:
    tx.lock(user_id)  # or a game being dealt would be left behind
    tx.publish(ErasingPlayer(user_id))
    tx.publish(DetachingPlayer(user_id))
    for table in _tables_with("user_id"):
        if table.info != ERASED_BY_ITS_FEATURE:
            tx.db.execute(table.delete().where(table.c.user_id == user_id))


def forget_server(db: Connection, guild_id: int) -> None:
    """A row that can do without its server stays."""
    for table in _tables_with("guild_id"):
        kept = table.c.guild_id.nullable
        statement = table.update().values(guild_id=None) if kept else table.delete()
        db.execute(statement.where(table.c.guild_id == guild_id))
