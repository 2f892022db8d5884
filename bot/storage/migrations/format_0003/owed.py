"""Carrying a message that is still owed over to the outbox."""

import json
from collections.abc import Mapping
from datetime import datetime, timedelta

import sqlalchemy as sa
from alembic import op

_NONCE_MEMORY = timedelta(minutes=2)


def _insert(table: str, name: str, fields: Mapping[str, object], **values: object) -> None:
    row = {"name": name, "fields": json.dumps(fields, separators=(",", ":")), **values}
    columns = (sa.column(key, sa.literal(value).type) for key, value in row.items())
    op.execute(sa.table(table, *columns).insert().values(row))


def owe(name: str, fields: Mapping[str, object]) -> None:
    """Numbered in turn, so that one database always migrates to the same rows."""
    owed = op.get_bind().scalar(sa.text("SELECT count(*) FROM outbox"))
    _insert("outbox", name, fields, id=owed + 1)


def may_be_sent(
    name: str, fields: Mapping[str, object], channel_id: int, marker: str, at: datetime
) -> None:
    """Dated so early that only the channel's history is trusted, since its nonce was another."""
    at -= _NONCE_MEMORY
    _insert("send_attempts", name, fields, channel_id=channel_id, marker=marker, first_tried_at=at)
