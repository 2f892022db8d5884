"""Leaderboards and stats over a million results: ``python -m tests.benchmarks.queries``.

Times are wall-clock times of the real services. The hard cases are one server where 50,000
members have all finished today's challenge, and one player with three years of dailies on five
servers and 10,000 other games. `--database-url` takes an empty database, and leaves it filled.
"""

import argparse
import asyncio
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import aclosing
from datetime import UTC, date, datetime, timedelta
from functools import partial
from statistics import median

import sqlalchemy as sa

from bot.app import App
from bot.cli.run import tune_garbage_collector
from bot.engine.variants import PENGUIN
from bot.features.account.stats import stats_of
from bot.features.account.stats_panel import chart_of
from bot.features.daily import results, tables
from bot.features.daily.challenges import open_in
from bot.features.daily.periods import Period
from bot.features.daily.results import PAGE_SIZE
from bot.games.members import exclusions, membership_checks
from bot.games.services import Services
from bot.games.tables import players
from bot.settings import Settings
from bot.storage.database import Connection, Database
from bot.storage.migrate import migrate

MOST_MILLISECONDS, RUNS = 100, 15

TODAY, DAYS, PAR = date(2028, 4, 30), 1095, 25  # the last day of a week and of a month
NOW = datetime(TODAY.year, TODAY.month, TODAY.day, 12, tzinfo=UTC)
ID = 1_400_000_000_000_000_000  # ids are as long as Discord's
LARGE, LARGE_MEMBERS, RESULTS_EACH = ID, 50_000, 10
HIDDEN = 2000  # of its members, who are excluded or have left
SMALL_SERVERS, SMALL_MEMBERS, SMALL_RESULTS_EACH = 500, 20, 50
VETERAN, VETERAN_SERVERS, VETERAN_GAMES = ID, 5, 10_000
NEWCOMER = ID + LARGE_MEMBERS + 1  # a member of the first small server
LOG = "TCA 8C5 JH^ " * 12  # as long as a real game's


def numbers(count: int) -> str:
    """A table of n from 1, as both databases can write it."""
    rest = f"SELECT n + 1 FROM counter WHERE n < {count}"
    return f"(WITH RECURSIVE counter(n) AS (SELECT 1 UNION ALL {rest}) SELECT n FROM counter)"


# A challenge's id is 1 for today, and counts back. Scores spread over 29 values, so ties abound.
FILL = f"""
CREATE TEMPORARY TABLE played AS
    SELECT {ID} + p.n AS user_id, {LARGE} AS guild_id,
        CASE WHEN r.n = 1 THEN 1 ELSE 2 + (p.n * 7 + r.n * 101) % {DAYS - 1} END AS challenge_id
    FROM {numbers(LARGE_MEMBERS)} p, {numbers(RESULTS_EACH)} r
    UNION ALL SELECT {ID + LARGE_MEMBERS} + p.n, {ID + 1} + (p.n - 1) / {SMALL_MEMBERS}, r.n
    FROM {numbers(SMALL_SERVERS * SMALL_MEMBERS)} p, {numbers(SMALL_RESULTS_EACH)} r
    UNION ALL SELECT {VETERAN}, {ID - 1} + s.n, r.n
    FROM {numbers(VETERAN_SERVERS)} s, {numbers(DAYS)} r;
CREATE TEMPORARY TABLE scored AS
    SELECT *, {PAR} + (user_id % 1009 + challenge_id * 13) % 29 AS score,
        (user_id + challenge_id) % 11 = 0 AS hinted
    FROM played ORDER BY challenge_id DESC;
INSERT INTO server_results (user_id, challenge_id, guild_id, score, hinted, sort_key)
    SELECT user_id, challenge_id, guild_id, score, hinted, sort_key
    FROM scored JOIN worth USING (score, hinted) ORDER BY challenge_id DESC;
INSERT INTO totals (user_id, guild_id, variant, period, points, days)
    SELECT user_id, guild_id, 'penguin', period, SUM(points), COUNT(*)
    FROM scored JOIN worth USING (score, hinted) JOIN periods USING (challenge_id)
    GROUP BY user_id, guild_id, period;
INSERT INTO games (user_id, kind, deal, challenge_id, score, hinted, variant, opening, log,
        revision, status, par, par_state, helped, hint_step, plan, plan_proved, private, audience,
        peekable, updated_at)
    SELECT user_id, kind, deal, challenge_id, score, hinted, 'penguin', '', '{LOG}',
        36, 'WON', {PAR}, 'PROVED', FALSE, 0, '', FALSE, TRUE, 'DEFAULT', FALSE, '{TODAY} 00:00:00'
    FROM (
        SELECT user_id, 'DAILY' AS kind, 1000000 + challenge_id AS deal, challenge_id, score,
            hinted, challenge_id AS age
        FROM scored WHERE user_id <> {VETERAN} OR guild_id = {LARGE}
        UNION ALL SELECT {VETERAN}, 'CASUAL', n, NULL, {PAR} + n % 29, FALSE, n % {DAYS}
        FROM {numbers(VETERAN_GAMES)} g
    ) dealt ORDER BY age DESC;
INSERT INTO attempts (user_id, challenge_id, game_id, finished, score, hinted)
    SELECT user_id, challenge_id, id, TRUE, score, hinted FROM games WHERE kind = 'DAILY';
INSERT INTO posts (guild_id, day, challenge_id, channel_id, message_id)
    SELECT guild_id, day, id, guild_id, id
    FROM (SELECT DISTINCT guild_id, challenge_id FROM scored) sent
    JOIN challenges ON id = challenge_id
"""


def lookup(db: Connection, name: str, columns: str, rows: list[tuple[object, ...]]) -> None:
    db.exec_driver_sql(f"CREATE TEMPORARY TABLE {name} ({columns})")
    db.exec_driver_sql(f"INSERT INTO {name} VALUES {', '.join(map(repr, rows))}")


def fill(db: Connection) -> int:
    """Write in bulk what playing would have written, and return the number of results."""
    days = {back + 1: TODAY - timedelta(back) for back in range(DAYS)}
    solved = {"variant": "penguin", "line": "", "par": PAR, "par_proved": True, "offered": True}
    longer = [period for period in Period if period is not Period.TODAY]
    db.execute(
        tables.challenges.insert(),
        [{"id": n, "day": day, "deal": 1_000_000 + n, **solved} for n, day in days.items()],
    )
    keys = [(n, period.key(day)) for n, day in days.items() for period in longer]
    lookup(db, "periods", "challenge_id INTEGER, period TEXT", keys)
    worth = [
        (score, hinted, results.points(score, PAR, hinted), -score - hinted * 1_000_000)
        for score in range(PAR, PAR + 29)
        for hinted in (False, True)
    ]
    lookup(db, "worth", "score INT, hinted BOOLEAN, points INT, sort_key INT", worth)
    for statement in FILL.split(";"):
        db.execute(sa.text(statement))
    hidden = [{"guild_id": LARGE, "user_id": ID + n} for n in range(1, HIDDEN + 1)]
    db.execute(exclusions.insert(), hidden[:100])
    db.execute(membership_checks.insert().values(present=False, checked_at=NOW), hidden[100:])
    db.execute(players.insert().values(user_id=VETERAN))
    return db.scalar(sa.select(sa.func.count()).select_from(tables.server_results)) or 0


async def timed(name: str, ask: Callable[[], Awaitable[object]]) -> float:
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        await ask()
        times.append((time.perf_counter() - start) * 1000)
    print(f"{name:<52}{times[0]:>9.1f}{median(times):>10.1f}{max(times):>10.1f}")
    return median(times)


async def time_queries(services: Services) -> list[float]:
    store, read = services.store, services.database.read

    async def leaderboard(guild_id: int, period: Period, number: int, user_id: int) -> None:
        variant, today = await store.read(open_in, guild_id)
        page = await read(results.leaderboard, guild_id, variant.id, period, today, number, user_id)
        assert page.rows and page.own

    async def stats(user_id: int, games: int) -> None:
        found = await store.read(stats_of, user_id, PENGUIN)
        assert found.games == games and found.dailies.streak.current and chart_of(found).days

    print(f"{'':<52} first ms median ms  worst ms")
    medians = []
    for period in Period:
        last = (LARGE_MEMBERS - HIDDEN) // PAGE_SIZE - 1
        page = await read(results.leaderboard, LARGE, PENGUIN.id, period, TODAY, last)
        straggler = page.rows[-1].user_id
        for name, *arguments in (
            (f"{SMALL_MEMBERS} players", LARGE + 1, period, 0, NEWCOMER),
            (f"{page.players:,} players, first page", LARGE, period, 0, straggler),
            (f"{page.players:,} players, last page", LARGE, period, last, straggler),
        ):
            label = f"Leaderboard, {period}: {name}"
            medians.append(await timed(label, partial(leaderboard, *arguments)))
    recap = partial(read, results.recap, LARGE, TODAY + timedelta(1))
    medians.append(await timed(f"Podium and a group streak of {DAYS:,} days", recap))
    for user_id, games in ((NEWCOMER, SMALL_RESULTS_EACH), (VETERAN, DAYS + VETERAN_GAMES)):
        medians.append(await timed(f"Stats: {games:,} games", partial(stats, user_id, games)))
    return medians


async def measure(url: str) -> None:
    start = time.perf_counter()
    async with aclosing(Database(url)) as database:
        await migrate(database)
        if await database.read(Connection.scalar, sa.select(sa.exists(players.select()))):
            sys.exit("The benchmark needs an empty database.")
        stored = await database.write_at_length(fill)
        if not database.file:  # as autovacuum would have done while the results came in
            with database.engine.connect() as db:
                db.execution_options(isolation_level="AUTOCOMMIT").exec_driver_sql("VACUUM ANALYZE")
    kind = "SQLite" if database.file else "PostgreSQL"
    print(f"{kind}, {stored:,} results, stored in {time.perf_counter() - start:.0f} s\n")
    services = App(Settings(database_url=url), lambda: NOW).services
    tune_garbage_collector()  # as the running bot has
    try:
        met = max(await time_queries(services)) < MOST_MILLISECONDS
    finally:
        await services.close()
    print(f"\nTarget for each median ({MOST_MILLISECONDS} ms): {'met' if met else 'MISSED'}")


def main(arguments: Sequence[str] = ()) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database-url", help="an empty database (default: a temporary SQLite)")
    url = parser.parse_args(arguments).database_url
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(url or f"sqlite:///{folder}/penguin.db"))


if __name__ == "__main__":
    main(sys.argv[1:])
