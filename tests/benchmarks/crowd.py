"""A real bot on the stand-in, with a crowd of players in the middle of their games."""

import asyncio
import gc
import random
import statistics
import time
from collections import deque
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice

import sqlalchemy as sa

from bot.engine.deals import deal
from bot.engine.game import Game, Setup
from bot.engine.variants import PENGUIN
from bot.features.play.modes import Casual
from bot.games import tables
from bot.games.values import ParState, Status
from bot.solver import search
from bot.storage.database import Database
from bot.storage.migrate import migrate
from tests.conftest import scratch_postgres
from tests.processes.players import Player, stored_logs
from tests.standin import BotProcess, StandIn, Unanswered, until

PLAYERS_PER_SERVER = 5
GAMES_PER_PAST_PLAYER = 20


@dataclass
class Replies:
    """Milliseconds from each event leaving the gateway to Discord holding the whole reply."""

    milliseconds: list
    late: int = 0

    @property
    def median(self):
        return statistics.median(self.milliseconds)

    @property
    def p99(self):
        return statistics.quantiles(self.milliseconds, n=100, method="inclusive")[-1]

    def __str__(self):
        count = len(self.milliseconds)
        return (
            f"{count:,} moves, median {self.median:.1f} ms, p99 {self.p99:.0f} ms, {self.late} late"
        )


class Crowd:
    def __init__(self, discord, bot, database, players):
        self.discord, self.bot, self.database, self.players = discord, bot, database, players
        self._idle = deque(players)

    async def one_at_a_time(self, players, pause=0.02):
        times = []
        for player in players:
            times.append((await player.act()).reply_seconds * 1000)
            await asyncio.sleep(pause)
        return Replies(times)

    async def at_rate(self, rate, *, seconds=None, done=None):
        """Moves at random instants, however slow the answers, from whoever has waited longest."""
        replies, chance = Replies([]), random.Random(rate)

        async def act(player, due):
            try:
                interaction = await player.act()
                # Counted from when it was due, so that a busy stand-in hides nothing.
                waited = interaction.sent_at - due + interaction.reply_seconds
                replies.milliseconds.append(waited * 1000)
                self._idle.append(player)
            except Unanswered:
                replies.late += 1

        began = due = time.monotonic()
        async with asyncio.TaskGroup() as moves:
            while self._idle and not (done() if done else due - began >= seconds):
                due += chance.expovariate(rate)
                await asyncio.sleep(due - time.monotonic())
                moves.create_task(act(self._idle.popleft(), due))
        return replies

    async def lost(self):
        """How many players' stored games lack a move that was acknowledged."""
        logs = await stored_logs(self.database)
        return sum(not logs[player.user.id].startswith(player.game.log) for player in self.players)


def game_row(user_id, game, status):
    return {
        "user_id": user_id,
        "kind": Casual.name,
        "variant": PENGUIN.id,
        "deal": game.setup.deal,
        "free_slips": game.setup.free_slips,
        "free_undo": game.setup.free_undo,
        "log": game.log,
        "score": game.score,
        "status": status,
        "par": 25,
        "par_state": ParState.PROVED,
        "updated_at": datetime.now(UTC),
    }


def _won_games():
    for number in range(1, 21):
        line = search.solve(deal(PENGUIN, number)).line
        yield Game.new(Setup(PENGUIN, number)).play_all(step.move for step in line)


def _fill(db, players, stored):
    past_ids = range(1, stored // GAMES_PER_PAST_PLAYER + 1)
    user_ids = [*past_ids, *(player.user.id for player in players)]
    won = list(_won_games())
    rows = (
        game_row(user_ids[n % len(user_ids)], won[n % len(won)], Status.WON) for n in range(stored)
    )
    while batch := list(islice(rows, 10_000)):
        db.execute(tables.games.insert(), batch)
    db.execute(tables.players.insert(), [{"user_id": one} for one in user_ids])
    open_games = [game_row(player.user.id, player.game, Status.PLAYING) for player in players]
    db.execute(tables.games.insert(), open_games)
    for player in players:
        own = tables.games.c.user_id == player.user.id
        newest = sa.select(sa.func.max(tables.games.c.id)).where(own).scalar_subquery()
        update = tables.players.update().where(tables.players.c.user_id == player.user.id)
        db.execute(update.values(current_game_id=newest))


@asynccontextmanager
async def crowd(lengths, *, stored=0, servers=0, postgres=False, **settings):
    """One player for each of `lengths`, that many moves into a game, with a board on show."""
    chance = random.Random(1)
    async with AsyncExitStack() as stack:
        database_url = postgres and stack.enter_context(scratch_postgres())
        discord = await stack.enter_async_context(StandIn(validate=False))
        servers = max(servers, len(lengths) // PLAYERS_PER_SERVER + 1)
        channels = [discord.add_guild().general for _ in range(servers)]
        players = [
            Player(discord, channels[n // PLAYERS_PER_SERVER], n + 1, chance)
            for n in range(len(lengths))
        ]
        for player, length in zip(players, lengths, strict=True):
            player.play_unseen(length)
        bot = BotProcess(discord, **settings | ({"DATABASE_URL": database_url} if postgres else {}))
        async with aclosing(Database(bot.settings["DATABASE_URL"])) as database:
            await migrate(database)
            await database.write_at_length(lambda db: _fill(db, players, stored))
            async with bot:
                await until(lambda: "Ready as" in bot.output, within=120)
                for player in players:
                    await player.look()
                gc.disable()  # a pause in this process would be counted against the bot
                try:
                    yield Crowd(discord, bot, database, players)
                finally:
                    gc.enable()
                assert "Traceback" not in bot.output
