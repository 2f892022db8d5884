"""Kill the bot at random moments of play and of daily posting, and check what it kept.

python -m tests.processes.soak [--kills 100] [--seed 1] [--database-url URL]
"""

import argparse
import asyncio
import itertools
import random
from collections import Counter
from contextlib import aclosing
from datetime import UTC, datetime

from bot.features.daily import tables
from bot.storage.database import Database
from tests.processes.players import Player, daily_posts, rows_of, stored_logs
from tests.standin import BotProcess, Route, StandIn, until

PLAYERS = 8


class Soak:
    def __init__(self, discord, bot, database, chance):
        self.discord, self.bot, self.database, self.chance = discord, bot, database, chance
        channel = discord.add_guild().general
        self.players = [Player(discord, channel, n + 1, chance) for n in range(PLAYERS)]
        self.admins = itertools.cycle([discord.add_user(f"Admin {n}") for n in range(20)])
        self.tally = Counter()

    async def play(self, player):
        await player.look()
        while True:
            await player.act()
            self.tally["acknowledged moves"] += 1
            await asyncio.sleep(self.chance.uniform(0.1, 0.4))

    async def set_up_servers(self):
        for admin in self.admins:
            channel = self.discord.add_guild(managers=[admin]).general
            await asyncio.sleep(self.chance.uniform(0.05, 0.3))
            await self.discord.slash(admin, channel, "setup", channel=channel)

    async def kill(self, number):
        """In turn: at any moment, and just before or after Discord takes a post or a reply."""
        await asyncio.sleep(self.chance.uniform(0.3, 3))
        if moment := [None, Route.CREATE_MESSAGE, Route.CALLBACK][(number + 1) % 3]:
            self.discord.faults.hook(moment, lambda _: self.bot.kill(), after=number % 2 == 0)
            await self.bot.exited()
        await self.bot.kill()
        self.discord.faults.clear()

    async def round(self, number):
        work = [self.set_up_servers(), *map(self.play, self.players)]
        tasks = [asyncio.create_task(one) for one in work]
        await self.kill(number)
        for task in tasks:
            if task.done():
                task.result()
            task.cancel()
        logs = await stored_logs(self.database)
        for player in self.players:
            stored = logs[player.user.id]
            assert stored in (player.game.log, player.attempted.log), "an acknowledged move is lost"
            self.tally["moves stored but not acknowledged"] += stored != player.game.log
            player.game = player.attempted = player.game.from_log(player.game.setup, stored)
        await self.let_time_pass()
        await self.bot.start()

    async def let_time_pass(self):
        """Leases end and Discord forgets its nonces, so only the bot's own check is left."""
        self.discord.forget_nonces()
        posts, now = tables.posts, datetime.now(UTC)

        def end_leases(db):
            db.execute(tables.servers.update().values(next_post_at=now))
            unrecorded = posts.update().where(posts.c.message_id.is_(None))
            return db.execute(unrecorded.values(lease_until=now)).rowcount

        self.tally["posts found unrecorded after a kill"] += await self.database.write(end_leases)

    async def check_posts(self):
        servers = await rows_of(self.database, tables.servers.select())
        channels = [self.discord.channels[server.channel_id] for server in servers]
        await until(lambda: all(map(daily_posts, channels)), within=60)
        for _ in range(600):
            posts = await rows_of(self.database, tables.posts.select())
            if all(post.message_id for post in posts):
                break
            await asyncio.sleep(0.1)
        seen = [post.id for channel in channels for post in daily_posts(channel)]
        assert Counter(seen) == Counter(post.message_id for post in posts), "a post is doubled"
        self.tally["daily posts, each made once"] = len(seen)


async def soak(kills, seed, database_url=None):
    settings = {"DATABASE_URL": database_url} if database_url else {}
    async with (
        StandIn() as discord,
        BotProcess(discord, **settings) as bot,
        aclosing(Database(bot.settings["DATABASE_URL"])) as database,
    ):
        run = Soak(discord, bot, database, random.Random(seed))
        for player in run.players:
            await player.begin()
        for number in range(kills):
            await run.round(number)
        await run.check_posts()
        assert "Traceback" not in bot.output
        return run.tally


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--database-url", help="an empty database; by default a SQLite file")
    options = parser.parse_args()
    tally = asyncio.run(soak(options.kills, options.seed, options.database_url))
    print(f"{options.kills} kills, no acknowledged move lost")
    for name, count in tally.items():
        print(f"{count:8,} {name}")
