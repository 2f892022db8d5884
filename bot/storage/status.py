"""Looking at a database without creating or migrating it."""

from pathlib import Path
from typing import NamedTuple

from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from bot.storage.database import Database, UnusableDatabase


class Format(NamedTuple):
    stored: str | None  # None until the first start
    latest: str


def sqlite_file(database: Database) -> Path | None:
    return Path(database.engine.url.database or "").absolute() if database.is_sqlite else None


async def format_of(database: Database) -> Format:
    scripts = ScriptDirectory(Path(__file__).with_name("migrations"))
    known = [script.revision for script in scripts.walk_revisions()]  # the latest first
    if (file := sqlite_file(database)) and not file.exists():  # connecting would create it
        return Format(None, known[0])
    stored = await database.read(lambda db: MigrationContext.configure(db).get_current_revision())
    if stored and stored not in known:
        raise UnusableDatabase(
            f"The database is in format {stored}, from a newer release: upgrade Penguin to open it."
        )
    return Format(stored, known[0])
