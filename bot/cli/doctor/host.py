"""The checks that need no Discord."""

import asyncio
import platform
import sqlite3
import sys
from contextlib import aclosing

from bot.cli.doctor.report import Report
from bot.engine.deals import deal
from bot.engine.variants import PENGUIN
from bot.settings import Settings, SettingsError, load_settings, unused_lines
from bot.storage.database import Database
from bot.storage.errors import StorageError, UnusableDatabase
from bot.storage.health import check_write
from bot.storage.migrate import formats, rehearse
from bot.storage.status import check_rights, format_of, location

_PYTHONS = (3, 11), (3, 14)
_OLDEST_SQLITE = 3, 35  # for RETURNING
_PAR_OF_DEAL_1 = 30


def check_settings(report: Report) -> Settings | None:
    try:
        settings = load_settings()
    except SettingsError as error:
        report.fail("Settings", f"{error} The database and Discord are checked once it is mended.")
        return None
    if lines := ", ".join(map(str, unused_lines())):
        report.note("Settings", f"These lines of .env name no setting, and are ignored: {lines}.")
    else:
        report.ok("Settings", "All are valid.")
    return settings


async def is_own_address(host: str) -> bool:
    """Tried on any free port, since a running bot has its own."""
    try:
        (await asyncio.get_running_loop().create_server(asyncio.Protocol, host, 0)).close()
    except OSError:
        return False
    return True


async def check_metrics_host(report: Report, settings: Settings) -> None:
    if settings.metrics_port and not await is_own_address(settings.metrics_host):
        report.fail("Monitoring", "METRICS_HOST must be an address of this machine.")


def check_versions(report: Report) -> None:
    if _PYTHONS[0] <= sys.version_info[:2] <= _PYTHONS[1]:
        report.ok("Python", platform.python_version())
    else:
        report.fail("Python", f"{platform.python_version()} is not supported: use 3.11 to 3.14.")
    if sqlite3.sqlite_version_info >= _OLDEST_SQLITE:
        report.ok("SQLite", sqlite3.sqlite_version)
    else:
        report.fail(
            "SQLite", f"{sqlite3.sqlite_version} is too old: use a Python with 3.35 or later."
        )


async def check_database(report: Report, settings: Settings) -> None:
    try:
        async with aclosing(Database(settings.database_url)) as database:
            await _check_write(report, database)
    except UnusableDatabase as error:
        report.fail("Database", str(error))
    except StorageError as error:
        cure = "Check DATABASE_URL, and that the database is up, writable and not full."
        report.fail("Database", f"It cannot be used: {error}. {cure}")


async def _check_write(report: Report, database: Database) -> None:
    if database.file:
        database.file.check_can_write()
    where, stored, latest = location(database), await format_of(database), formats()[0]
    if not stored:
        if not database.file or database.file.exists():
            await rehearse(database)
        report.note("Database", f"{where} is not set up yet: `penguin run` will do that.")
        return
    await check_rights(database)
    await check_write(database)
    if stored == latest:
        report.ok("Database", f"{where} took a write.")
    else:
        cure = f"Back it up: `penguin run` will migrate it to {latest}."
        report.note("Database", f"{where} took a write, and is in format {stored}. {cure}")


def check_solver(report: Report) -> bool:
    """Whether it runs at all, as the bot cannot be loaded without it."""
    cure = "Reinstall Penguin with `-c constraints.txt`, and empty NUMBA_CACHE_DIR."
    try:
        from bot.solver import search

        wait = "Compiling, which takes up to 30 seconds the first time."
        search.warm_up(lambda: report.note("Solver", wait))
        par = search.shortest(deal(PENGUIN, 1)).score
    except Exception as error:  # numba and LLVM fail in many ways
        report.fail("Solver", f"It does not run ({type(error).__name__}). {cure}")
        return False
    if par == _PAR_OF_DEAL_1:
        report.ok("Solver", "It found the par of Penguin #1.")
    else:
        report.fail("Solver", f"It gave a wrong par for Penguin #1. {cure}")
    return True
