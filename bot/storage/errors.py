"""How a call on the database fails. Every message is for the operator."""

import sqlite3

_NOT_ALLOWED = "42501"


class StorageError(Exception):
    """The database cannot be used just now, and nothing was changed (but see `CommitUnsure`)."""


class UnusableDatabase(StorageError):
    """Waiting will not help: the address is wrong, or the data is damaged or not this release's."""


class CommitUnsure(StorageError):
    """The one exception: the server was lost at COMMIT, so all was saved or none of it."""


class InUse(UnusableDatabase):
    def __init__(self, hint: str = "") -> None:
        super().__init__(f"The database is in use: stop the bot, and try again. {hint}".strip())


class LacksRights(UnusableDatabase):
    def __init__(self, to_what: str) -> None:
        super().__init__(
            f"The database's user lacks rights ({to_what}): make it the owner of the database, or"
            " grant it all on the schema, its tables and its sequences."
        )


class Corrupt(UnusableDatabase):
    def __init__(self, finding: str) -> None:
        super().__init__(f"The database file is corrupt ({finding}): restore a backup.")


def explained(error: Exception) -> StorageError:
    """A driver's error as one of ours."""
    if sqlstate(error) == _NOT_ALLOWED:
        return LacksRights(cause(error))
    if sqlite_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return Corrupt(cause(error))
    return StorageError(cause(error))


def cause(error: Exception) -> str:
    """The driver's own words, without the statement."""
    return str(getattr(error, "orig", error)).partition("\n")[0]


def sqlstate(error: Exception) -> str | None:
    return getattr(getattr(error, "orig", None), "sqlstate", None)


def sqlite_code(error: Exception) -> int:
    """The primary result code, which is the low byte of an extended one."""
    return getattr(getattr(error, "orig", error), "sqlite_errorcode", 0) & 0xFF
