"""A real bot process under load, over the stand-in. Linux only.

python -m tests.benchmarks.load [--postgres] [--only steady|tenfold|lengths|daily]
"""

import argparse
import asyncio
import itertools
import time

from tests.benchmarks.crowd import crowd
from tests.processes.players import daily_posts, make_posts_due
from tests.standin import Route, until

OPEN_GAMES = [5 + n % 30 for n in range(1000)]  # by the moves already made
STORED_GAMES, SERVERS = 100_000, 2500
FIRST_RATE, RATE_STEP = 20, 15
SECONDS, P99_MILLISECONDS = 60, 300
DAILY_RATE = 20  # posts use only the time that moves leave


async def _minute(run, rate):
    """Whether this rate holds, with memory read every quarter of the way."""

    async def megabytes():
        readings = []
        for _ in range(4):
            await asyncio.sleep(SECONDS / 4)
            readings.append(f"{run.bot.resident_megabytes:.0f}")
        return " → ".join(readings)

    replies, memory = await asyncio.gather(run.at_rate(rate, seconds=SECONDS), megabytes())
    lost = await run.lost()
    print(f"  {rate:3} a second: {replies}, {lost} lost; {memory} MB")
    return not replies.late and not lost and replies.p99 < P99_MILLISECONDS


async def steady(postgres, stored=STORED_GAMES):
    print(f"{len(OPEN_GAMES):,} open games and {stored:,} stored, a minute at each rate")
    async with crowd(OPEN_GAMES, stored=stored, postgres=postgres) as run:
        print(f"  Lone moves (target: median 30 ms): {await run.one_at_a_time(run.players[:300])}")
        held = 0
        for rate in itertools.count(FIRST_RATE, RATE_STEP):
            if not await _minute(run, rate):
                break
            held = rate
        print(f"  Highest rate with p99 under {P99_MILLISECONDS} ms (target 50, aim 150): {held}")


async def tenfold(postgres):
    await steady(postgres, 10 * STORED_GAMES)


async def lengths(postgres):
    print("The cost of a move, by the length of its game")
    async with crowd([10] * 20 + [1000] * 20, postgres=postgres) as run:
        for name, players in (("10", run.players[:20]), ("1,000", run.players[20:])):
            print(f"  From move {name:>5}: {await run.one_at_a_time(players * 10)}")


async def daily(postgres):
    print(f"The daily falls due on {SERVERS:,} servers at once, during {DAILY_RATE} moves a second")
    async with crowd(OPEN_GAMES, stored=STORED_GAMES, servers=SERVERS, postgres=postgres) as run:
        discord = run.discord
        print(f"  Before:  {await run.at_rate(DAILY_RATE, seconds=SECONDS)}")
        *others, last = [guild.general for guild in discord.guilds.values()]
        await make_posts_due(run.database, others)
        admin = discord.add_user("Admin")
        last.guild.managers.add(admin)
        began = time.monotonic()
        discord.slash(admin, last, "setup", channel=last)  # which makes the bot look for due posts
        posts = discord.faults.hook(Route.CREATE_MESSAGE, lambda _: None, after=True, times=None)
        replies = await run.at_rate(DAILY_RATE, done=lambda: len(posts.hits) >= SERVERS)
        seconds = time.monotonic() - began
        await until(lambda: all(map(daily_posts, [*others, last])))
        doubled = sum(len(daily_posts(channel)) > 1 for channel in [*others, last])
        limited = sum(request.status == 429 for request in discord.requests)
        print(f"  During:  {replies}; {run.bot.resident_megabytes:.0f} MB")
        print(f"  Posted in {seconds:.0f} s, {doubled} twice, {limited} answers of 429")


PARTS = {part.__name__: part for part in (steady, tenfold, lengths, daily)}


def main(postgres=False, only=None):
    for part in [PARTS[only]] if only else PARTS.values():
        asyncio.run(part(postgres))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="on TEST_POSTGRES_URL's server")
    parser.add_argument("--only", choices=PARTS)
    main(**vars(parser.parse_args()))
