"""A chat move's processor time in a real bot process. Linux only.

python -m tests.benchmarks.move [--short]

Half of the moves are typed, and half tapped. They come one at a time, and then 50 a second.
"""

import argparse
import asyncio
import random
import statistics
from contextlib import asynccontextmanager

from tests.processes.players import Player
from tests.standin import BotProcess, StandIn, until

PLAYERS, PLAYERS_PER_SERVER = 40, 5
ROUNDS, SHORT_ROUNDS, WARMING_ROUNDS = 100, 25, 3
PATIENCE = 30  # seconds: on a busy machine an answer may be late, and cost no more
RATES = {"One at a time": None, "50 a second": 50}


class MeasuredBot:
    def __init__(self, bot, players):
        self.bot, self.players, self.instants = bot, players, random.Random(0)

    async def round(self, rate=None):
        """Milliseconds for each move, with all that it left to be done after its answer."""

        async def act_at_random(player):
            await asyncio.sleep(self.instants.uniform(0, len(self.players) / rate))
            await player.act()

        before = self.bot.processor_seconds
        if rate:
            await asyncio.gather(*map(act_at_random, self.players))
        else:
            for player in self.players:
                await player.act()
        await self.rest()
        return (self.bot.processor_seconds - before) * 1000 / len(self.players)

    async def rest(self, quiet_for=0.05):
        used = 0
        while (now := self.bot.processor_seconds) - used > 0.02 * quiet_for:
            used = now
            await asyncio.sleep(quiet_for)


@asynccontextmanager
async def measured_bot():
    async with (
        StandIn(validate=False) as discord,
        BotProcess(discord) as bot,
    ):
        discord.limits.answer_seconds = PATIENCE
        await until(lambda: "Ready as" in bot.output, within=120)
        channels = [discord.add_guild().general for _ in range(PLAYERS // PLAYERS_PER_SERVER)]
        players = [
            Player(discord, channels[n // PLAYERS_PER_SERVER], n + 1, random.Random(n))
            for n in range(PLAYERS)
        ]
        for player in players:
            await player.begin()
        yield MeasuredBot(bot, players)
        assert "Traceback" not in bot.output


async def measure(rounds):
    async with measured_bot() as measured:
        await measured.rest(2)  # pars are found
        turns = [
            [await measured.round(rate) for rate in RATES.values()]
            for _ in range(WARMING_ROUNDS + rounds)
        ]
        print(f"{rounds * PLAYERS:,} moves at each rate")
        for name, costs in zip(RATES, zip(*turns[WARMING_ROUNDS:], strict=True), strict=True):
            print(f"  {name}: {statistics.mean(costs):.2f} ms a move")
        print(f"  Memory: {measured.bot.resident_megabytes:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true", help="about a minute")
    asyncio.run(measure(SHORT_ROUNDS if parser.parse_args().short else ROUNDS))
