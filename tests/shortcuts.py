"""What the bot in a test is spared: waits that guard Discord, and work that it has done before."""

import asyncio
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from functools import cache, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite.pysqlite import SQLiteDialect_pysqlite

from bot.games.outbox import Job
from bot.solver import difficulty, search
from bot.storage.database import Database
from bot.storage.migrate import migrate, table_names
from render.animations.celebration import draw_celebration
from render.animations.replay import draw_replay
from render.art.emoji import draw_suit_emoji, draw_vacancy_emoji

_assess = cache(search.assess)
_draw_replay = lru_cache(20)(draw_replay)
_compiled = {}


def _assess_once(positions, *more, **named):
    return list(_assess(tuple(positions), *more, **named))


# Each depends on its arguments alone, so no test can tell that another has called it.
_REMEMBERED = {
    "bot.solver.search.solve": cache(search.solve),
    "bot.solver.search.shortest": cache(search.shortest),
    "bot.solver.search.assess": _assess_once,
    "bot.solver.difficulty.hardness": cache(difficulty.hardness),
    "bot.storage.transfer.table_names": cache(table_names),
    "bot.chat.emojis.draw_suit_emoji": cache(draw_suit_emoji),
    "bot.chat.emojis.draw_vacancy_emoji": cache(draw_vacancy_emoji),
    "bot.chat.layout.draw_celebration": lru_cache(100)(draw_celebration),
    "bot.features.study.animations.draw_replay": lambda scenes: _draw_replay(tuple(scenes)),
}


def remember_answers(patch):
    for name, function in _REMEMBERED.items():
        patch.setattr(name, function)


def migrate_at(url):
    """In a thread, since the test that asks first may have its event loop running."""

    async def run():
        async with aclosing(Database(url)) as database:
            await migrate(database)

    with ThreadPoolExecutor() as threads:
        threads.submit(asyncio.run, run()).result()


@cache
def migrated_sqlite():
    """The bytes of an empty database in the newest format."""
    with TemporaryDirectory() as folder:
        file = Path(folder, "penguin.db")
        migrate_at(f"sqlite:///{file}")
        return file.read_bytes()


def lighten_sqlite(patch):
    """Commits need not reach the disk, and each statement is compiled once for all databases."""
    create_engine = sa.create_engine

    def light_engine(url, **options):
        engine = create_engine(url, **options)
        if engine.name == "sqlite":
            engine.update_execution_options(compiled_cache=_compiled)
            sa.event.listen(engine, "connect", _never_sync)
        return engine

    patch.setattr(sa, "create_engine", light_engine)
    # A compiled statement serves only an equal dialect, and each engine makes its own.
    patch.setattr(SQLiteDialect_pysqlite, "__eq__", lambda one, other: type(one) is type(other))
    patch.setattr(SQLiteDialect_pysqlite, "__hash__", lambda one: 0)


def _never_sync(driver, _record):
    driver.executescript("PRAGMA synchronous = OFF")


def seed_deals(patch, seed):
    """A stream for each range, so that a challenge drawn in the background shifts no other deal."""
    draws = cache(lambda numbers: random.Random(f"{seed} {numbers}"))
    patch.setattr("secrets.choice", lambda numbers: draws(numbers).choice(numbers))


def skip_intervals(patch):
    """Edits still coalesce, but wait for nothing.

    Simulated time stands still while a request is in hand, so its job cannot give way to it.
    """
    patch.setattr("bot.chat.pacing.HEAD_START", 0)
    for kind in Job.__subclasses__():
        patch.setattr(kind, "interval", 0)


def look_seldom_for_lost_jobs(patch):
    """Where days pass at once, a look every ten minutes is most of what the bot does."""
    patch.setattr("bot.games.outbox.LONGEST_RETRY", 6 * 3600)


def wake_only_for_posts(patch):
    """The scheduler wakes each hour in case the clock has been changed. A simulated one is not."""
    patch.setattr("bot.features.daily_post.scheduler._LONGEST_SLEEP", 24 * 3600)


def unpaced(app):
    app.chat.pacer.interval = app.services.outbox.deletions.interval = 0
    return app
