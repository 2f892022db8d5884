"""A person's own data: a copy of it, or its end."""

import asyncio
import gzip
import json
from dataclasses import dataclass

from bot.services.calendar import Clock, earliest_open_day
from bot.storage import games, personal
from bot.storage.database import Database

_LARGEST_UPLOAD = 8_000_000


def _as_file(tables: object) -> tuple[str, bytes]:
    data = json.dumps(tables, indent=1, default=str).encode()
    if len(data) > _LARGEST_UPLOAD:
        return "penguin-data.json.gz", gzip.compress(data)
    return "penguin-data.json", data


@dataclass(frozen=True, slots=True)
class Personal:
    database: Database
    clock: Clock

    async def export(self, user_id: int) -> tuple[str, bytes]:
        """A file's name and content: JSON, compressed if it is too large to upload."""
        async with self.database.read() as db:
            tables = await personal.export(db, user_id)
        open_since = earliest_open_day(self.clock())
        for game in tables["games"]:
            del game["plan"]  # the rest of a hinted solution
            if game["challenge_day"] and game["challenge_day"] >= open_since:
                game["deal"] = None
        return await asyncio.to_thread(_as_file, tables)

    async def erase(self, user_id: int) -> None:
        async with self.database.write() as db:
            await games.lock_player(db, user_id)  # or a game being dealt would be left behind
            await personal.erase(db, user_id, earliest_open_day(self.clock()))
