"""A move's processor time in a real bot process, against that of another release. Linux only.

python -m tests.benchmarks.against_release --release PATH [--short]

PATH is a checkout with its own .venv. The two bots take turns, and are sent the same moves: half of
them typed, and half tapped. They come one at a time, and then at the load benchmark's target rate.
"""

import argparse
import asyncio
import random
import statistics
from contextlib import asynccontextmanager
from pathlib import Path

from bot.engine.game import FREE_SLIPS
from tests.processes.players import Player
from tests.standin import BotProcess, StandIn, until

PLAYERS, PLAYERS_PER_SERVER = 40, 5
ROUNDS, SHORT_ROUNDS, WARMING_ROUNDS = 100, 25, 3
PATIENCE = 30  # seconds: on a busy machine an answer may be late, and cost no more
TARGET, AIM = 0.8, 0.5
RATES = {"One at a time": None, "50 a second": 50}


class Side:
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
async def side(checkout=None):
    async with (
        StandIn(validate=False) as discord,
        BotProcess(discord, checkout=checkout) as bot,
    ):
        discord.limits.answer_seconds = PATIENCE
        await until(lambda: "Ready as" in bot.output, within=120)
        channels = [discord.add_guild().general for _ in range(PLAYERS // PLAYERS_PER_SERVER)]
        slips = 0 if checkout else FREE_SLIPS  # the first release had none
        players = [
            Player(discord, channels[n // PLAYERS_PER_SERVER], n + 1, random.Random(n), slips)
            for n in range(PLAYERS)
        ]
        for player in players:
            await player.begin()
        yield Side(bot, players)
        assert "Traceback" not in bot.output


async def compare(release, rounds):
    async with side() as ours, side(release) as theirs:
        await asyncio.gather(ours.rest(2), theirs.rest(2))  # pars are found
        turns = [
            [(await ours.round(rate), await theirs.round(rate)) for rate in RATES.values()]
            for _ in range(WARMING_ROUNDS + rounds)
        ]
        print(f"{rounds * PLAYERS:,} moves each, in {rounds} turns (target {TARGET}, aim {AIM})")
        for name, pairs in zip(RATES, zip(*turns[WARMING_ROUNDS:], strict=True), strict=True):
            mine, other = map(statistics.mean, zip(*pairs, strict=True))
            low, _, high = statistics.quantiles(one / another for one, another in pairs)
            print(
                f"  {name}: {mine:.2f} ms a move against {other:.2f}, {mine / other:.3f}x;"
                f" half the turns lie between {low:.2f} and {high:.2f}"
            )
        mine, other = ours.bot.resident_megabytes, theirs.bot.resident_megabytes
        print(f"  Memory: {mine:.0f} MB against {other:.0f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", type=Path, required=True)
    parser.add_argument("--short", action="store_true", help="about two minutes")
    options = parser.parse_args()
    asyncio.run(compare(options.release.resolve(), SHORT_ROUNDS if options.short else ROUNDS))
