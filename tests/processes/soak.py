"""Kill the bot at random moments of play, races and daily posting, and check what it kept.

The first half of the kills fall on a Sunday, and the rest on the Monday, when a new week begins.

python -m tests.processes.soak [--kills 100] [--seed 1] [--database-url URL]
"""

import argparse
import asyncio
import itertools
import random
from collections import Counter
from contextlib import aclosing
from datetime import UTC, datetime, timedelta

from bot.engine.deals import deal
from bot.engine.variants import PENGUIN
from bot.features.daily import tables
from bot.features.race.tables import Outcome, contest_deals, contests, entrants
from bot.games.values import from_codes
from bot.solver import search
from bot.storage.database import Database
from tests.features.race.racing import started
from tests.processes.players import Player, daily_posts, rows_of, stored_logs
from tests.standin import BotProcess, Route, StandIn

PLAYERS = 8
RANKED_SERVERS = 5
SHIFTED_RUN = ("-m", "tests.processes.shifted", "run")


def to_last_sunday():
    """Noon, of one whose Monday is past too: the bot must find its posts after its own claims."""
    now = datetime.now(UTC)
    sunday = now.replace(hour=12) - timedelta(days=now.isoweekday() + 7)
    return (sunday - now).total_seconds()


class Soak:
    def __init__(self, discord, bot, database, chance):
        self.discord, self.bot, self.database, self.chance = discord, bot, database, chance
        channel = discord.add_guild().general
        self.players = [Player(discord, channel, n + 1, chance) for n in range(PLAYERS)]
        self.admins = itertools.cycle([discord.add_user(f"Admin {n}") for n in range(20)])
        self.racers = {}  # those whose win is not yet acknowledged, with their channel and line
        self.tally = Counter()

    @property
    def now(self):
        return datetime.now(UTC) + timedelta(seconds=self.bot.settings["CLOCK_SHIFT"])

    async def start_race(self):
        channel = self.discord.add_guild().general
        users = [self.discord.add_user(f"Racer {n}") for n in range(2)]
        await started(self.discord, channel, users)
        its_deal = contest_deals.select().join(contests).where(contests.c.channel_id == channel.id)
        (race,) = await rows_of(self.database, its_deal)
        line = ", ".join(step.move.text for step in search.solve(deal(PENGUIN, race.deal)).line)
        self.racers.update(dict.fromkeys(users, (channel, line)))

    async def race(self, user):
        channel, line = self.racers[user]
        await asyncio.sleep(self.chance.uniform(0, 2))
        await self.discord.slash(user, channel, "move", move=line)
        del self.racers[user]

    async def end_week(self):
        """Some members win Sunday's daily. The bot then stops, and starts again on Monday."""
        (challenge,) = await rows_of(
            self.database, tables.challenges.select().filter_by(offered=True)
        )
        line = ", ".join(move.text for move in from_codes(challenge.line))
        for channel in (await self.daily_channels())[:RANKED_SERVERS]:
            user = self.discord.add_user("Winner")
            await self.discord.slash(user, channel, "daily")
            await self.discord.slash(user, channel, "move", move=line)
        ranked = await rows_of(self.database, tables.totals.select())
        self.tally["servers with a week to close"] = len({row.guild_id for row in ranked})
        await self.bot.kill()
        self.bot.settings["CLOCK_SHIFT"] += timedelta(days=1).total_seconds()
        # Or the new week's posts would all be made before the next kill.
        self.discord.faults.hook(Route.CREATE_MESSAGE, lambda _: self.bot.kill(), after=True)
        await self.bot.start(wait=False)
        await self.bot.exited(within=120)
        self.discord.faults.clear()
        await self.let_time_pass()
        await self.bot.start()

    async def daily_channels(self):
        servers = await rows_of(self.database, tables.servers.select())
        return [self.discord.channels[server.channel_id] for server in servers]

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
        work = [self.set_up_servers(), *map(self.play, self.players), *map(self.race, self.racers)]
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
        """Discord forgets its nonces, so only the bot's own check is left."""
        self.discord.forget_nonces()
        due = tables.servers.update().values(next_post_at=self.now)
        await self.database.write(lambda db: db.execute(due).rowcount)
        unrecorded = await rows_of(self.database, tables.posts.select().filter_by(message_id=None))
        self.tally["posts found unrecorded after a kill"] += len(unrecorded)

    async def rows_once(self, query, settled):
        for _ in range(600):
            if settled(rows := await rows_of(self.database, query)):
                return rows
            await asyncio.sleep(0.1)
        raise AssertionError(f"the bot left work undone: {rows}")

    async def check_posts(self):
        channels, today = await self.daily_channels(), self.now.date()

        def all_made(posts):
            return sum(bool(one.message_id) for one in posts if one.day == today) == len(channels)

        posts = await self.rows_once(tables.posts.select(), all_made)
        recorded = {post.message_id for post in posts}
        for channel in channels:
            assert {post.id for post in daily_posts(channel)} <= recorded, "a post is doubled"
            texts = [message.text for message in channel.messages if not message.private_to]
            assert len(set(texts)) == len(texts), "something beside a post is doubled"
        assert recorded <= {one.id for channel in channels for one in channel.messages}
        self.tally["daily posts, each made once"] = len(posts)

    async def check_races(self):
        await asyncio.gather(*map(self.race, self.racers))
        races = await self.rows_once(contests.select(), lambda rows: all(r.result_id for r in rows))
        for race in races:
            messages = self.discord.channels[race.channel_id].messages
            results = [one.id for one in messages if "Rematch" in one.labels]
            assert results == [race.result_id], "a race's result is doubled"
        outcomes = {one.outcome for one in await rows_of(self.database, entrants.select())}
        assert outcomes == {Outcome.WON}, "a racer's win is lost"
        self.tally["races, each announced once"] = len(races)

    async def day(self, rounds):
        for number in rounds:
            if not self.racers:
                await self.start_race()
            await self.round(number)
        await self.check_races()
        await self.check_posts()


async def soak(kills, seed, database_url=None):
    settings = {"DATABASE_URL": database_url} if database_url else {}
    async with (
        StandIn() as discord,
        BotProcess(discord, arguments=SHIFTED_RUN, CLOCK_SHIFT=to_last_sunday(), **settings) as bot,
        aclosing(Database(bot.settings["DATABASE_URL"])) as database,
    ):
        discord.limits.answer_seconds = 30  # what is kept is on trial here, and not how soon
        run = Soak(discord, bot, database, random.Random(seed))
        for player in run.players:
            await player.begin()
        await run.day(range(kills // 2))
        await run.end_week()
        await run.day(range(kills // 2, kills))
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
