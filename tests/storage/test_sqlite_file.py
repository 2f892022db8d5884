"""The SQLite file: who may read it, and what happens when it is deleted, replaced or damaged."""

import os
import shutil
import sqlite3
from contextlib import aclosing, closing
from functools import partial

import pytest

from bot.cli.doctor.host import check_database
from bot.cli.doctor.report import Report
from bot.settings import Settings
from bot.storage import notes
from bot.storage.database import Database
from bot.storage.errors import UnusableDatabase
from bot.storage.health import check_integrity, check_write, ping
from bot.storage.migrate import migrate
from bot.storage.transfer import back_up, copy
from tests.shortcuts import migrated_sqlite
from tests.storage.damage import corrupt, restore_beside_a_stale_wal


@pytest.fixture
def file(tmp_path):
    (file := tmp_path / "penguin.db").write_bytes(migrated_sqlite())
    return file


@pytest.fixture
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def opened(file):
    return aclosing(Database(f"sqlite:///{file}"))


def modes(folder):
    return {file.name: file.stat().st_mode & 0o777 for file in folder.iterdir()}


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.suffix != ".db-shm"}


async def test_every_file_is_created_for_its_owner_alone(tmp_path, usual_umask):
    async with opened(tmp_path / "a.db") as database, opened(tmp_path / "copy.db") as target:
        await ping(database)
        assert modes(tmp_path) == {"a.db": 0o600}
        await migrate(database)
        await copy(database, target)
        await back_up(database, tmp_path / "backup.db")
        await check_write(database)
        names = [f"{name}.db{end}" for name in ("a", "copy") for end in ("", "-wal", "-shm")]
        assert modes(tmp_path) == dict.fromkeys([*names, "backup.db"], 0o600)


@pytest.mark.parametrize(("before", "after"), [(0o644, 0o600), (0o640, 0o640)])
async def test_a_start_closes_a_file_that_anyone_could_read(file, before, after):
    file.chmod(before)
    async with opened(file) as database:
        await migrate(database)
        assert list(modes(file.parent).values()) == [after] * 3


@pytest.mark.parametrize("name", ["penguin.db", "penguin.db-wal", "penguin.db-shm"])
@pytest.mark.parametrize("replaced", [False, True])
async def test_nothing_is_written_to_a_file_that_has_gone(file, name, replaced):
    gone, away = file.with_name(name), file.with_name("away")
    async with opened(file) as database:
        await migrate(database)
        gone.rename(away)
        if replaced:
            shutil.copy(away, gone)
        with pytest.raises(UnusableDatabase, match=f"{name} was deleted or replaced"):
            await database.write(notes.save, "refused", "")
        with pytest.raises(UnusableDatabase):
            await check_integrity(database)  # a new connection
        assert gone.exists() is replaced
        away.replace(gone)
        await database.write(notes.save, "resumed", "")
        assert await database.read(notes.get, "refused") is None


async def test_a_first_start_misses_its_wal_too_and_stopping_saves_what_it_held(tmp_path):
    file = tmp_path / "penguin.db"
    async with opened(file) as database:
        await migrate(database)
        await database.write(notes.save, "move", "kept")
        file.with_suffix(".db-wal").unlink()
        with pytest.raises(UnusableDatabase, match="wal was deleted"):
            await check_write(database)
    async with opened(file) as database:
        assert await database.read(notes.get, "move") == "kept"


def leave_only_the_wal(file):
    restore_beside_a_stale_wal(file, by_hand=True)
    file.unlink()


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (corrupt, "is corrupt"),
        (lambda file: file.write_text("No database at all. " * 50), "is corrupt"),
        (lambda file: os.truncate(file, file.stat().st_size // 2), "is corrupt"),
        (partial(restore_beside_a_stale_wal, by_hand=False), "db-wal is a stale"),
        (partial(restore_beside_a_stale_wal, by_hand=True), "db-wal is a stale"),
        (leave_only_the_wal, "db-wal is a stale"),
    ],
)
async def test_a_start_and_the_doctor_name_damage_and_add_none(file, harm, cause, capsys):
    harm(file)
    before = contents(file.parent)
    async with opened(file) as database:
        with pytest.raises(UnusableDatabase, match=cause):
            await migrate(database)
    await check_database(report := Report(), Settings(database_url=f"sqlite:///{file}"))
    assert (report.failures, cause in capsys.readouterr().out) == (1, True)
    assert contents(file.parent) == before


@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
async def test_what_a_kill_leaves_is_no_damage(file, tmp_path_factory, journal):
    killed = tmp_path_factory.mktemp("killed")
    with closing(sqlite3.connect(file, isolation_level=None)) as db:
        db.executescript(f"""
            PRAGMA journal_mode = {journal}; PRAGMA cache_size = 1;
            INSERT INTO notes VALUES ('move', 'kept');
            BEGIN; INSERT INTO notes VALUES ('half', zeroblob(200000));
        """)
        shutil.copytree(file.parent, killed, dirs_exist_ok=True)
    async with opened(killed / file.name) as database:
        await migrate(database)
        assert [await database.read(notes.get, name) for name in ("move", "half")] == ["kept", None]


@pytest.mark.parametrize(("name", "cause"), [("no/a.db", "no folder .*no for"), ("", "a folder")])
async def test_a_place_that_cannot_hold_a_database_is_named(tmp_path, name, cause):
    async with opened(tmp_path / name) as database:
        with pytest.raises(UnusableDatabase, match=cause):
            await migrate(database)


@pytest.mark.parametrize(
    ("name", "denied", "verb"),
    [
        ("penguin.db", os.W_OK, "write to"),
        ("penguin.db-shm", os.W_OK, "write to"),
        (".", os.W_OK, "write to"),
        ("..", os.X_OK, "open"),
    ],
)
async def test_a_start_and_the_doctor_name_what_this_user_may_not_use(
    file, name, denied, verb, monkeypatch, capsys
):
    place = (file.parent / name).resolve()
    place.touch()
    # No mode stops root, and tests may run as root.
    monkeypatch.setattr(os, "access", lambda path, use: path != place or not use & denied)
    async with opened(file) as database:
        with pytest.raises(UnusableDatabase, match=f"may not {verb} {place}:"):
            await migrate(database)
    await check_database(Report(), Settings(database_url=f"sqlite:///{file}"))
    assert f"may not {verb} {place}:" in capsys.readouterr().out
