"""What a race of 25 costs each of its players, and how soon its picture catches up.

python -m tests.benchmarks.race [rounds]
"""

import asyncio
import random
import re
import statistics
import sys
import time
from itertools import cycle

from bot.engine.deals import deal
from bot.engine.variants import PENGUIN
from bot.solver import search
from tests.benchmarks.crowd import Replies, crowd
from tests.features.race.racing import started, winning_line
from tests.standin import until

RACERS, ROUNDS, MOVES = 25, 6, 8
THINKING = 3  # seconds between one racer's moves, on average: brisk play


class Shuttler:
    """Plays a winning line to one move short of its end, takes it all back, and so on."""

    def __init__(self, discord, channel, user, line):
        self.discord, self.channel, self.user = discord, channel, user
        forth = [("move", {"move": step.move.text}, step.after) for step in line[:-1]]
        back = [("undo", {}, step.before) for step in reversed(line[:-1])]
        self.turns, self.milliseconds = cycle(forth + back), []
        self.home = sum(line[0].before.home)

    async def play(self, pauses):
        for pause in pauses:
            await asyncio.sleep(pause)
            name, options, position = next(self.turns)
            reply = await self.discord.slash(self.user, self.channel, name, **options)
            if "Undo anyway" in reply.message.labels:
                reply = await self.discord.click(self.user, reply.message, "Undo anyway")
            assert reply.message.alt_text, reply.message
            self.milliseconds.append(reply.reply_seconds * 1000)
            self.home = sum(position.home)


async def measure(rounds):
    async with crowd([1]) as run:
        discord, chance = run.discord, random.Random(1)
        channel, elsewhere = discord.add_guild().general, discord.add_guild().general
        *users, loner = (discord.add_user(f"Racer {n}") for n in range(RACERS + 1))
        await discord.slash(loner, elsewhere, "play", deal=1, private=True)
        alone = Shuttler(discord, elsewhere, loner, search.shortest(deal(PENGUIN, 1)).line)
        card = await started(discord, channel, users)
        line = await winning_line(run.database)
        assert line[-1].before.home != line[0].before.home, "this deal moves no penguin: run again"
        racers = [Shuttler(discord, channel, user, line) for user in users]

        def pauses(mean, count):
            return [chance.uniform(mean / 2, mean * 3 / 2) for _ in range(count)]

        def is_current():
            return [int(n) for n in re.findall(r"\d+", card.alt_text)] == [r.home for r in racers]

        delays = []
        for _ in range(rounds):  # in turns, so that the machine's moods fall on both
            await asyncio.sleep(2)
            await alone.play(pauses(THINKING / RACERS, 5 * MOVES))
            await asyncio.gather(*(racer.play(pauses(THINKING, MOVES)) for racer in racers))
            # The worst case: a penguin moves just after a picture has gone out.
            for racer in chance.sample(racers, 3):
                await advance(racer)
                ended = time.monotonic()
                await until(is_current)
                delays.append(time.monotonic() - ended)

        solo = Replies(alone.milliseconds)
        racing = Replies([one for racer in racers for one in racer.milliseconds])
        worst = max(statistics.median(racer.milliseconds) for racer in racers)
        print(f"Alone:      {solo}\n{RACERS} racing:  {racing}")
        print(f"Median reply: {racing.median / solo.median - 1:+.0%}", end="; ")
        print(f"the worst player's: {worst / solo.median - 1:+.0%} (target: within 20%)")
        print(f"Picture current: {max(delays):.2f} s at worst (target: 3 s)")
        print(f"Answers of 429: {sum(request.status == 429 for request in discord.requests)}")


async def advance(racer):
    """Move at once until the racer's cards home have changed. These replies are not timed."""
    home, timed = racer.home, len(racer.milliseconds)
    while racer.home == home:
        await racer.play([0])
    del racer.milliseconds[timed:]


def main():
    asyncio.run(measure(int(sys.argv[1]) if sys.argv[1:] else ROUNDS))


if __name__ == "__main__":
    main()
