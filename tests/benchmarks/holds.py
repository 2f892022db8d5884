"""The longest hold of a real bot's event loop by one request at the stated limits. Linux only.

python -m tests.benchmarks.holds [--short]

A move's worth is the processor time of an ordinary move, in the same process.
"""

import argparse
import asyncio
import itertools
import os
import random
import re
import signal
import statistics
from contextlib import aclosing
from datetime import UTC, datetime
from functools import partial

from bot.engine.deals import deal
from bot.engine.game import MAX_MOVES, Game, Setup
from bot.engine.moves import COLUMN, Move, cell
from bot.engine.options import legal_moves
from bot.engine.variants import PENGUIN
from bot.features.daily.results import Period
from bot.features.daily.tables import totals
from bot.games import tables
from bot.games.values import Status, to_codes
from bot.storage.database import Database
from bot.storage.statements import put
from tests.benchmarks.crowd import game_row
from tests.benchmarks.move import PATIENCE, MeasuredBot
from tests.benchmarks.watched import HELD
from tests.processes.players import Player
from tests.standin import BotProcess, StandIn, until

LIMIT = 5  # moves' worth
NONSENSE = "k " * 2000
SLOWEST, SLOWEST_IN_CHAT = "cell a " * 399, "🃚" * 399  # of those in the notation benchmark
PASTED_MOVES, EXPORTED_GAMES, RANKED_MEMBERS = 400, 30_000, 50_000


def to_and_fro(count):
    """A deal in which one card can go between a column and a cell for ever, and so many moves."""
    number, move = next(
        (number, move)
        for number in itertools.count(1)
        for move in legal_moves(deal(PENGUIN, number))
        if move.to.zone is COLUMN and len(deal(PENGUIN, number).find(move.card)[1]) == 1
    )
    return number, tuple(itertools.islice(itertools.cycle([Move(move.card, cell(0)), move]), count))


def long_game(length, opening=0):
    number, moves = to_and_fro(opening + length)
    return Game.new(Setup(PENGUIN, number, opening=moves[:opening])).play_all(moves[opening:])


class Cases:
    """Each case sets its scene for a new member, and returns the request to be watched."""

    def __init__(self, discord, database):
        self.discord, self.database = discord, database
        self.user, self.channel = discord.add_user("Greedy"), discord.add_guild().general

    async def slash(self, name, expected, **options):
        interaction = self.discord.slash(self.user, self.channel, name, **options)
        return await self.shows(interaction, expected)

    async def click(self, message, label, expected):
        return await self.shows(self.discord.click(self.user, message, label), expected)

    async def shows(self, interaction, expected):
        """Or a refusal could pass for a quick answer."""
        await interaction.replied(within=120)
        await until(lambda: interaction.message.text != "…", within=120)
        message = interaction.message
        files = [one.filename for one in message.attachments]
        assert expected in " ".join([message.text, *message.labels, *files]), message
        return message

    async def store(self, game, status, copies=1):
        row = game_row(self.user.id, game, status) | {"opening": to_codes(game.setup.opening)}

        def insert(db):
            if copies > 1:
                db.execute(tables.games.insert(), [row] * (copies - 1))
            (last,) = db.execute(tables.games.insert().values(row)).inserted_primary_key
            put(db, tables.players, user_id=self.user.id, current_game_id=last)

        await self.database.write_at_length(insert)

    async def nonsense_by_move(self, text=NONSENSE):
        await self.store(long_game(2), Status.PLAYING)
        return self.slash("move", "", move=text)

    async def nonsense_by_chat(self, text=NONSENSE):
        await self.store(long_game(2), Status.PLAYING)
        await self.slash("board", "Undo")

        async def say():
            self.discord.say(self.user, self.channel, text)
            await asyncio.sleep(0.3)

        return say()

    async def paste(self):
        await self.store(long_game(0), Status.PLAYING)
        line = long_game(PASTED_MOVES).line
        text = " ".join(one.before.find(one.move.card)[0].label + one.move.to.label for one in line)
        return self.slash("move", f"{PASTED_MOVES} moves", move=text)

    async def cold_game(self):
        await self.store(long_game(MAX_MOVES), Status.PLAYING)
        return self.slash("board", "2,000 moves")

    async def review(self):
        await self.store(long_game(MAX_MOVES), Status.RESIGNED)
        return self.slash("review", ".png")

    async def replay(self):
        await self.store(long_game(MAX_MOVES), Status.RESIGNED)
        return self.slash("replay", "Step through")

    async def play_from_here(self):
        """As after so many rounds of it that the opening is near the limit."""
        await self.store(long_game(2, opening=MAX_MOVES - 4), Status.RESIGNED)
        replay = await self.slash("replay", "Step through")
        position = await self.click(replay, "Step through", "Play from here")
        return self.click(position, "Play from here", "practice")

    async def export(self):
        await self.store(long_game(36), Status.RESIGNED, copies=EXPORTED_GAMES)
        return self.click(await self.slash("mydata", "Export"), "Export", "penguin-data")

    async def leaderboard(self):
        week = Period.WEEK.key(datetime.now(UTC).date())
        row = {"guild_id": self.channel.guild.id, "variant": PENGUIN.id, "period": week, "days": 3}
        rows = [row | {"user_id": n + 1, "points": n % 300} for n in range(RANKED_MEMBERS)]
        await self.database.write_at_length(lambda db: db.execute(totals.insert(), rows))
        return self.slash("leaderboard", "299", period=Period.WEEK.value)


CASES = {
    "4,000 characters of nonsense, by /move": Cases.nonsense_by_move,
    "The same in chat": Cases.nonsense_by_chat,
    "The slowest text known, by /move": partial(Cases.nonsense_by_move, text=SLOWEST),
    "The slowest known in chat": partial(Cases.nonsense_by_chat, text=SLOWEST_IN_CHAT),
    f"A paste of {PASTED_MOVES} moves": Cases.paste,
    f"A game of {MAX_MOVES:,} moves, cold": Cases.cold_game,
    "Its review": Cases.review,
    "Its replay": Cases.replay,
    "Play from here, at the limit": Cases.play_from_here,
    f"An export of {EXPORTED_GAMES:,} games": Cases.export,
    f"A leaderboard of {RANKED_MEMBERS:,}": Cases.leaderboard,
}


async def longest_hold(side, request):
    def readings():
        return re.findall(f"{HELD}(.*)\n", side.bot.output)

    await side.rest()
    earlier = len(readings())
    os.kill(side.bot.pid, signal.SIGUSR1)
    await asyncio.sleep(0.1)
    await request
    await asyncio.sleep(0.1)
    os.kill(side.bot.pid, signal.SIGUSR1)
    await until(lambda: len(readings()) > earlier)
    return float(readings()[-1])


async def main(short):
    watched = ("-m", "tests.benchmarks.watched", "run")
    async with StandIn(validate=False) as discord:
        discord.limits.answer_seconds = PATIENCE
        discord.privileged_intents.message_content = True
        async with (
            BotProcess(discord, arguments=watched, MESSAGE_CONTENT="true") as bot,
            aclosing(Database(bot.settings["DATABASE_URL"])) as database,
        ):
            await until(lambda: "Ready as" in bot.output, within=120)
            channel = discord.add_guild().general
            side = MeasuredBot(
                bot, [Player(discord, channel, n + 1, random.Random(n)) for n in range(10)]
            )
            for player in side.players:
                await player.begin()
            await side.rest(2)  # pars are found
            move = statistics.median([await side.round() for _ in range(9)])
            print(f"A move's worth is {move:.1f} ms, and the limit is {LIMIT}")
            for name, case in CASES.items():
                holds = [
                    await longest_hold(side, await case(Cases(discord, database)))
                    for _ in range(1 if short else 5)
                ]
                worth = max(holds) / move
                verdict = "  OVER" if worth > LIMIT else ""
                print(f"  {name:40}{max(holds):6.1f} ms{worth:6.1f}{verdict}", flush=True)
            assert "Traceback" not in bot.output


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true", help="each request once: about a minute")
    asyncio.run(main(**vars(parser.parse_args())))
