"""Finding, in the background, the move that cost a server's players most often."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Hashable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from cachetools import LRUCache

from bot.engine.comparing import choice_in
from bot.engine.game import Game, Setup
from bot.engine.rules import Step
from bot.features.daily import queries as daily
from bot.features.daily import servers
from bot.features.daily.modes import setup_of, solution_of
from bot.features.daily.tables import Challenge
from bot.features.daily_post.rules import PostSent
from bot.features.recap import queries
from bot.features.recap.tables import CommonMistake
from bot.features.study.review import Judgement, Outlook
from bot.games.model import Transaction
from bot.games.outbox import Job, RetryLater, owe
from bot.games.searches import Busy
from bot.games.services import Services
from bot.games.values import to_codes
from bot.solver import search
from bot.solver.budgets import Budget
from bot.solver.results import Verdict
from bot.storage.statements import lock_key

MOVES_JUDGED = 60  # for one server's daily, however many finished it
_ENTRIES_READ = 120  # of each game's log. Later than that, hardly anyone shares a position
_BUDGET = Budget(megabytes=32, work=2_000_000)
_WHEN_BUSY = 30  # seconds

Result = TypeVar("Result")


class FindCommonMistake(Job, name="common mistake"):
    guild_id: int
    challenge_id: int


class _Played(NamedTuple):
    game_id: int
    number: int
    step: Step


def owe_after_post(tx: Transaction, event: PostSent) -> None:
    """Only once the post is out, so that it never waits for this."""
    previous = servers.post_before(tx.db, event.guild_id, event.day)
    if previous and not queries.finding(tx.db, event.guild_id, previous.challenge_id).is_current:
        owe(tx, FindCommonMistake(event.guild_id, previous.challenge_id))


def choices_in(game: Game) -> Iterator[tuple[Hashable, int, Step]]:
    """With each one's number. A free slip cost nothing."""
    for number, made in enumerate(game.history(), 1):
        if not made.free_slip:
            yield choice_in(made.step), number, made.step


class _Census:
    """How many games have each choice."""

    def __init__(self, setup: Setup) -> None:
        self._setup, self._start = setup, setup.start()
        self._players = Counter[Hashable]()
        self._examples: dict[Hashable, _Played] = {}

    def add(self, game_id: int, free_slips: int, log: str) -> None:
        start = " ".join(log.split()[:_ENTRIES_READ])
        game = Game(replace(self._setup, free_slips=free_slips), self._start, start)
        made = {choice: (number, step) for choice, number, step in choices_in(game)}
        for choice, (number, step) in made.items():
            self._players[choice] += 1
            if self._players[choice] == queries.FEWEST_PLAYERS:
                self._examples[choice] = _Played(game_id, number, step)

    def commonest(self, challenge: Challenge) -> list[tuple[int, _Played]]:
        """Without the moves of a shortest win, which need no search. Of equals, the earlier."""
        best = solution_of(challenge).line if challenge.par_proved else ()
        faultless = {choice_in(step) for step in best}
        shared = (choice for choice in self._examples if choice not in faultless)
        counted = ((self._players[choice], self._examples[choice]) for choice in shared)
        return sorted(counted, key=lambda one: (-one[0], one[1].number))[:MOVES_JUDGED]


def _judge(step: Step) -> Judgement:
    before, after = search.assess([step.before, step.after], _BUDGET)
    better = tuple(one.move for one in before.line)
    return Judgement(0, step.move, Outlook.of(before), Outlook.of(after), better=better)


def _mistake(played: _Played, players: int, judged: Judgement) -> CommonMistake:
    extra = None if judged.after.verdict is Verdict.UNWINNABLE else judged.extra
    exact = judged.before.proved and judged.after.proved
    return CommonMistake(*played[:2], players, to_codes(judged.better), extra, exact)


def _save(
    tx: Transaction, job: FindCommonMistake, game_ids: list[int], mistake: CommonMistake | None
) -> None:
    if mistake and (source := tx.find(mistake.game_id)):
        tx.lock(source.player_id)  # or a deletion could take the game away from under the row
    lock_key(tx.db, job.guild_id)
    if game_ids == queries.shown_games(tx.db, job.guild_id, job.challenge_id):
        queries.save_finding(tx.db, job.guild_id, job.challenge_id, game_ids, mistake)
    else:
        owe(tx, job)


class MistakeFinder:
    def __init__(self, services: Services, give_way: Callable[[], Awaitable[None]]) -> None:
        self._store, self._searches = services.store, services.searches
        self._background, self._give_way = services.background, give_way
        self._one_server = asyncio.Lock()  # so a midnight of posts takes one place in the pool
        self._judged = LRUCache[tuple[Hashable, ...], Judgement](500)  # servers share a deal

    async def find(self, job: FindCommonMistake) -> None:
        read, where = self._store.database.read, (job.guild_id, job.challenge_id)
        async with self._one_server:
            if (await read(queries.finding, *where)).is_current:
                return
            game_ids = await read(queries.shown_games, *where)
            mistake = await self._among(await read(daily.challenge, job.challenge_id), game_ids)
            await self._store.write(_save, job, game_ids, mistake)

    async def _among(self, challenge: Challenge, game_ids: list[int]) -> CommonMistake | None:
        census = _Census(setup_of(challenge))
        for stored in await self._store.database.read(queries.logs_of, game_ids):
            await self._in_pool(partial(census.add, *stored))  # one a turn: it holds the GIL
        for players, played in await self._in_pool(partial(census.commonest, challenge)):
            key = played.step.before, played.step.move
            if not (judged := self._judged.get(key)):
                judged = self._judged[key] = await self._in_pool(partial(_judge, played.step))
            if judged.is_mistake:
                return _mistake(played, players, judged)
        return None

    async def _in_pool(self, work: Callable[[], Result]) -> Result:
        if self._background.closing:
            raise RetryLater(0)  # after the next start
        await self._give_way()
        try:
            return await self._searches.run(work, None)
        except Busy:
            raise RetryLater(_WHEN_BUSY) from None
