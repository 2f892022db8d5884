"""The part of all servers that one process looks after."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa


class Shards(NamedTuple):
    total: int = 1
    ids: Collection[int] = (0,)

    @property
    def are_all(self) -> bool:
        """Whether no other process serves this bot."""
        return len(self.ids) == self.total

    def hold(self, guild_id: sa.ColumnElement[int]) -> sa.ColumnElement[bool]:
        return (guild_id.bitwise_rshift(sa.literal_column("22")) % self.total).in_(self.ids)
