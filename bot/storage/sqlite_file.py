"""A SQLite database on the disk: who may read it, and whether it is still there and whole."""

import os
import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path

from bot.storage import timed_call
from bot.storage.errors import Corrupt, StorageError, UnusableDatabase, explained

_OWNER_ONLY = 0o600
_JOURNAL_BYTE, _ROLLBACK_JOURNAL = slice(18, 19), b"\x01"  # in the file's header


def create_private(file: Path) -> None:
    """SQLite takes an empty file for a new database, and gives its WAL the same mode."""
    file.touch(_OWNER_ONLY, exist_ok=False)


class SqliteFile:
    def __init__(self, name: str) -> None:
        self.path = Path(os.path.realpath(os.path.expanduser(name)))  # noqa: PTH111 (never raises)
        self._wal, self._index = Path(f"{self.path}-wal"), Path(f"{self.path}-shm")
        self._opened: dict[Path, os.stat_result] = {}
        self._lock = threading.Lock()

    def exists(self) -> bool:
        return bool(_stat(self.path))

    def check_can_open(self) -> None:
        """Before any connection: closing the file, as this does, drops a process's locks on it."""
        folder = self.path.parent
        for place in reversed(self.path.parents):
            if not place.is_dir():
                raise UnusableDatabase(f"There is no folder {folder} for the database: create it.")
            _require(place, os.X_OK)
        _require(*((self.path, os.R_OK) if self.exists() else (folder, os.W_OK)))
        if self.path.is_dir():
            raise UnusableDatabase(f"{self.path} is a folder: name a file in it for the database.")
        if _size(self._wal) and not self._uses_wal():
            raise self._stale_wal()  # SQLite would discard it, or apply it to the wrong data

    def check_can_write(self) -> None:
        """SQLite opens what it may not write without a word. The WAL is made in the folder."""
        for place in (self.path.parent, self.path, self._wal, self._index):
            if _stat(place):
                _require(place, os.W_OK)

    def _uses_wal(self) -> bool:
        if not _size(self.path):
            return False
        with self.path.open("rb") as file:
            return file.read(100)[_JOURNAL_BYTE] != _ROLLBACK_JOURNAL

    def _stale_wal(self) -> UnusableDatabase:
        return UnusableDatabase(
            f"{self._wal} is a stale write-ahead log, from a database file that was deleted or"
            f" replaced: put that file back, or remove the log and {self._index.name}."
        )

    def prepare(self) -> None:
        """For each new connection. Only the first may create the file."""
        with self._lock:
            if not self._opened:
                self.check_can_open()
                try:
                    with suppress(FileExistsError):
                        create_private(self.path)
                    self._opened[self.path] = self.path.stat()
                except OSError as error:
                    raise StorageError(f"{self.path} cannot be made: {error.strerror}") from error
        self._check_in_place()

    def check_before_commit(self) -> None:
        """SQLite goes on writing to a deleted file, and all of it is lost with the process."""
        self._check_in_place()
        for file in (self._wal, self._index):  # the writer has them open, so SQLite keeps them
            if file not in self._opened and (found := _stat(file)):
                self._opened[file] = found

    def _check_in_place(self) -> None:
        for file, opened in list(self._opened.items()):
            if not ((found := _stat(file)) and os.path.samestat(found, opened)):
                raise UnusableDatabase(
                    f"{file} was deleted or replaced while in use, so nothing more is saved: stop"
                    " the bot, restore a backup if the database itself is gone, and start it again."
                )

    def forget(self) -> None:
        """For when the last connection has closed, and SQLite has removed its WAL."""
        self._opened.clear()

    def make_private(self) -> None:
        """A mode that shares it with a group alone is the operator's choice, and stays."""
        for file in (self.path, self._wal, self._index):
            with suppress(OSError):  # it is not there, or is another user's
                if file.stat().st_mode & 0o007:
                    file.chmod(_OWNER_ONLY)

    def check_integrity(self) -> None:
        """Read every page from the disk, past the caches of the connections that are open."""
        self.prepare()
        has_wal = _size(self._wal) > 0
        try:
            # Read-only keeps a stale WAL out of the file, but cannot undo a killed first start.
            self._quick_check("mode=ro" if has_wal else "mode=rw")
        except Corrupt:
            if has_wal and self._is_whole_without_wal():
                raise self._stale_wal() from None
            raise

    def _is_whole_without_wal(self) -> bool:
        with suppress(Corrupt):
            self._quick_check("immutable=1")
            return True
        return False

    def _quick_check(self, option: str) -> None:
        address = f"{self.path.as_uri()}?{option}"
        try:
            with closing(sqlite3.connect(address, timed_call.TIMEOUT, uri=True)) as db:
                (finding,) = db.execute("PRAGMA quick_check(1)").fetchone()
        except sqlite3.DatabaseError as error:
            raise explained(error) from error
        if finding != "ok":
            raise Corrupt(finding.splitlines()[-1])


def _require(place: Path, use: int) -> None:
    if not os.access(place, use) and _stat(place):  # another process may just have removed its WAL
        verb = "write to" if use == os.W_OK else "open"
        raise UnusableDatabase(f"This user may not {verb} {place}: change its owner or mode.")


def _stat(file: Path) -> os.stat_result | None:
    with suppress(OSError):
        return file.stat()
    return None


def _size(file: Path) -> int:
    return found.st_size if (found := _stat(file)) else 0
