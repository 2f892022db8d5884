"""What disks and hurried operators do to a SQLite file."""

import shutil
import sqlite3
from contextlib import closing


def corrupt(file):
    """Overwrite a page of a table that neither a start nor a trial write reads."""
    with closing(sqlite3.connect(file)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (size,) = db.execute("PRAGMA page_size").fetchone()
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'games'").fetchone()
    with file.open("r+b") as raw:
        raw.seek((page - 1) * size)
        raw.write(b"\xff" * size)


def restore_beside_a_stale_wal(file, *, by_hand):
    """Take a copy, play on, be killed, and put the copy back without removing the WAL."""
    saved, wal, kept = (file.with_suffix(end) for end in (".saved", ".db-wal", ".kept"))
    with closing(sqlite3.connect(file, isolation_level=None)) as db:
        if by_hand:
            shutil.copy(file, saved)
        else:
            db.execute("VACUUM INTO ?", [str(saved)])
        db.executemany("INSERT INTO notes VALUES (?, ?)", [(n, "x" * 3000) for n in range(9)])
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        db.execute("INSERT INTO notes VALUES ('last', ?)", ["x" * 3000])
        shutil.copy(wal, kept)
    kept.rename(wal)
    saved.rename(file)
