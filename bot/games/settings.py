"""A line of /settings that a feature owns."""

from collections.abc import Mapping
from dataclasses import dataclass

import sqlalchemy as sa

from bot.storage.database import Connection
from bot.storage.statements import put
from bot.storage.tables import key, metadata, required

player_settings = sa.Table(
    "player_settings",
    metadata,
    key("user_id", sa.BigInteger),
    key("name", sa.Text),
    required("value", sa.Text),
)

_VALUE = sa.select(player_settings.c.value).where(
    player_settings.c.user_id == sa.bindparam("user_id"),
    player_settings.c.name == sa.bindparam("name"),
)


@dataclass(frozen=True, slots=True)
class Setting:
    name: str  # stored, and part of a menu's id, so it never changes
    labels: Mapping[str, str]  # each value with its message; the first is the default

    def of(self, db: Connection, user_id: int) -> str:
        chosen: str | None = db.scalar(_VALUE, {"user_id": user_id, "name": self.name})
        return chosen or next(iter(self.labels))

    def choose(self, db: Connection, user_id: int, value: str) -> None:
        put(db, player_settings, user_id=user_id, name=self.name, value=value)
