"""Players and daily posts, acting on the real services as the chat layer does."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from itertools import count

from bot.app import App
from bot.chat.places import Place
from bot.engine.options import legal_moves
from bot.engine.rules import play
from bot.engine.variants import PENGUIN
from bot.features.account.data import export
from bot.features.account.settings import SettingsCommands
from bot.features.account.stats import stats_of
from bot.features.daily import queries, results, servers
from bot.features.daily.calendar import earliest_open_day
from bot.features.daily.challenges import Challenges, open_in
from bot.features.daily.modes import open_challenge
from bot.features.daily.streaks import dailies_of
from bot.features.daily_post import rules as post_rules
from bot.features.daily_post import settings as daily_settings
from bot.features.play.board_messages import record_board
from bot.features.play.dealer import Dealer, WantedGame
from bot.features.play.hints import Hints
from bot.features.study.practice import practise
from bot.games.addressing import Turn, addressed
from bot.games.members import Member
from bot.games.refusals import Refusal
from bot.games.services import Services
from bot.settings import Settings
from bot.solver import search
from bot.solver.results import Verdict
from bot.storage.shards import Shards


def snowflake(number):
    """An id as large as Discord's, which no 32-bit column could hold."""
    return 1_400_000_000_000_000_000 + number


HERE, THERE = snowflake(1001), snowflake(1002)  # servers
CHANNEL, OTHER_CHANNEL = snowflake(2001), snowflake(2002)
_message_ids = count(snowflake(10_000))


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


class Clock:
    def __init__(self, start="2026-03-02 12:00"):  # a Monday
        self.set(start)

    def __call__(self):
        return self.now

    def set(self, text):
        self.now = utc(text)

    def advance(self, **span):
        self.now += timedelta(**span)


@asynccontextmanager
async def running(url, clock):
    """One process's services, with the parts of features that tests call. It never logs in."""
    app = App(Settings(database_url=url), clock)
    services = app.services
    services.dealer = Dealer(services.store, services.searches, services.deal_guards)
    services.hints = Hints(services.turns, services.searches)
    services.challenges = Challenges(services.database, services.searches)
    try:
        await services.start()
        yield services
    finally:
        await services.close()


async def configure(services, guild_id, **changes):
    return await services.store.write(
        daily_settings.configure, guild_id, lambda old: replace(old, **changes)
    )


async def owe_post(services, guild_id):
    """The server's post as it is to be sent, if one is due, and the message that it replaces."""
    if not (job := await post_rules.owe_if_due(services.store, services.challenges, guild_id)):
        return None
    post = await services.database.read(servers.post_on, guild_id, job.day)
    server = await services.database.read(servers.get, guild_id)
    return replace(post, channel_id=server.channel_id, message_id=None), post.message_id


async def post_due(services):
    """Make every post that is due, and return them."""
    posts = []
    for guild_id in await services.database.read(servers.due, services.store.clock(), Shards()):
        if owed := await owe_post(services, guild_id):
            post = replace(owed[0], message_id=next(_message_ids))
            if await services.store.write(post_rules.record_sent, post, owed[1]):
                posts.append(post)
    return posts


async def refuse_post(services, guild_id, problem, code=None):
    post, replaces = await owe_post(services, guild_id)
    await services.store.write(post_rules.record_refusal, post, problem, code, replaces)


async def forget_closed(services):
    """The scheduler's tidying up after each round."""
    open_since = earliest_open_day(services.store.clock())
    await services.database.write(queries.drop_bare_attempts, open_since)


async def leaderboard(services, guild_id, variant, *which):
    return await services.database.read(results.leaderboard, guild_id, variant.id, *which)


async def race(*attempts):
    """What succeeded, and the refusals."""
    outcomes = await asyncio.gather(*attempts, return_exceptions=True)
    failures = [one for one in outcomes if isinstance(one, BaseException)]
    assert all(isinstance(one, Refusal) for one in failures), failures
    return [one for one in outcomes if one not in failures], failures


def stored(saved):
    """Every field, with the mode and the game in forms that compare by value."""
    game = saved.game
    return saved._replace(mode=saved.mode.name, game=(game.setup, game.log, game.position))


def shortest_moves(position):
    return [step.move for step in search.shortest(position).line]


def losing_moves(position):
    """Careless moves, of which only the last leaves no win."""
    moves = []
    while search.solve(position).verdict is Verdict.WINNABLE:
        moves.append(legal_moves(position)[-1])
        position = play(position, moves[-1]).after
        assert len(moves) < 50
    return moves


def idle_move(position):
    """One that leaves the win exactly as far away."""
    needed = search.shortest(position).score
    moves = (move for move in legal_moves(position) if move.cost)
    return next(m for m in moves if search.shortest(play(position, m).after).score == needed)


@dataclass(frozen=True)
class Player:
    services: Services
    id: int
    channel: int = CHANNEL

    @property
    def turn(self):
        return Turn(self.id, self.channel)

    def at(self, saved):
        """A tap on this board."""
        return Turn(self.id, self.channel, saved.id, saved.revision)

    def on(self, saved):
        """A tap that holds whatever the game's position has become."""
        return Turn(self.id, self.channel, saved.id)

    async def game(self):
        return await self.services.store.read(addressed, self.turn)

    async def start(self, give_up=None, seen_in=None, **wanted):
        """Deal a game and, given a server, show its board there."""
        dealt = await self.services.dealer.start(
            WantedGame(**wanted), self.id, self.channel, give_up
        )
        if seen_in:
            board = Place(self.channel, next(_message_ids), "token", self.services.store.clock())
            await self.services.store.write(record_board, dealt.saved, seen_in, board, None)
        return await self.services.store.load(dealt.saved.id)

    async def daily(self, guild_id=HERE, variant=None, day=None):
        usual, today = await self.services.store.read(open_in, guild_id)
        challenge = await self.services.challenges.on_day(variant or usual, day or today, self.id)
        return (
            await self.services.store.write(
                open_challenge, challenge, Member(self.id, guild_id, "A player")
            )
        ).saved

    async def type(self, text):
        played, _ = await self.services.turns.play_text(self.turn, text)
        return played.saved

    async def change(self, action):
        return (await self.services.turns.change(replace(self.turn, agreed=True), action)).saved

    async def play(self, *moves):
        return await self.change(lambda game: game.play_all(moves))

    async def resign(self):
        return await self.services.turns.resign(self.turn)

    async def hint(self):
        return await self.services.hints.next_step(replace(self.turn, agreed=True))

    async def win(self, wasted=0):
        """Finish by a shortest line, after wasting some moves."""

        def finish(game):
            target = game.score + wasted
            while game.score < target and game.setup.free_undo:
                game = game.play(idle_move(game.position))
            while game.score < target:  # the first few slips are free
                game = game.play(next(m for m in legal_moves(game.position) if m.cost)).undo()
            return game.play_all(shortest_moves(game.position))

        return await self.change(finish)

    async def win_daily(self, guild_id=HERE, wasted=0, hinted=False):
        await self.daily(guild_id)
        if hinted:
            await self.hint()
        return await self.win(wasted)

    async def practise(self, source, give_up=None):
        """Play on from where this game stands."""
        return (
            await self.services.store.write(practise, self.id, source, source.game, give_up)
        ).saved

    async def prefer(self, **changes):
        settings = SettingsCommands(self.services.store, self.services.settings)
        words = {True: "on", False: "off"}
        for name, value in changes.items():
            await self.services.store.write(settings.save, self.id, name, words.get(value, value))

    async def stats(self, variant=PENGUIN):
        return await self.services.store.read(stats_of, self.id, variant)

    async def dailies(self):
        return await self.services.store.read(dailies_of, self.id, PENGUIN.id)

    async def export(self):
        return await self.services.store.read(export, self.id, self.services.export_editors)
