"""Every kind of kept message against every fault.

All the cases meet a fault together, each on a server of its own, so that one bot serves them all.
"""

import asyncio
import inspect
from functools import partialmethod
from typing import NamedTuple

import pytest
from discord import AutoShardedClient

from bot.features.race.rules import Draw
from bot.games.values import Par
from tests.features.puzzle.solving import stock_up
from tests.kept_messages.cases import CASES, DEAL, solution
from tests.kept_messages.scene import RunningBot, Scene
from tests.standin import Route, StandIn, until
from tests.standin.faults import ConnectionDropped, InjectedError
from tests.standin.limits import RateLimited


class Fault(NamedTuple):
    error: Exception
    after: bool = False  # Discord has acted
    kills: bool = False
    lasts: bool = False


FAULTS = {
    "429": Fault(RateLimited(0.01)),
    "503": Fault(InjectedError(503, 0)),
    "403": Fault(InjectedError(403, 50013), lasts=True),
    "dropped before": Fault(ConnectionDropped()),
    "dropped after": Fault(ConnectionDropped(), after=True),
    "killed before": Fault(ConnectionDropped(), kills=True),
    "killed after": Fault(ConnectionDropped(), after=True, kills=True),
}
MOST_REFUSALS = 2  # by token and then by channel, or of an invitation and then its calling off


@pytest.fixture
def starts_migrated():
    return True


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    par = Par.found_by(solution())
    ready_soon = partialmethod(AutoShardedClient.__init__, guild_ready_timeout=0.2)
    for name, value in {
        "discord.AutoShardedClient.__init__": ready_soon,
        "bot.games.outbox.FIRST_RETRY": 0.01,
        "bot.chat.pacing.HEAD_START": 0,
        "bot.chat.requests.PASSING_SECONDS": 0,
        "bot.features.play.board_messages.AFTER_A_TURN": 0.01,
        "bot.features.play.board_messages.AFTER_THE_LAST_TURN": 0.01,
        "bot.features.daily.challenges._choose": lambda variant, day: (DEAL, solution()),
        "bot.features.race.rules.draw": lambda contest: Draw(DEAL, par),
        "bot.features.puzzle.stock.MOST_MADE": 0,
    }.items():
        monkeypatch.setattr(name, value)


@pytest.fixture
async def bot(sqlite_url):
    async with StandIn(validate=False) as discord:
        discord.limits.global_requests = discord.limits.channel_requests = 10_000
        discord.limits.answer_seconds = 60
        discord.limits.nonce_seconds = 0  # so that only the bot stands in the way of a repeat
        bot = RunningBot(discord, sqlite_url)
        await bot.start()
        await stock_up(bot.services)
        yield bot
        await bot.kill()


class Trial:
    def __init__(self, scene, case):
        self.scene, self.case = scene, case

    def _is_its_message(self, request):
        message = self.case.message
        named = not message or request.params.get("message_id") == str(message.id)
        return named and self.scene.concerns(request)

    async def begin(self, fault, released):
        async def strike(request):
            await released.wait()
            raise fault.error

        hook, self.was_right = self.scene.discord.faults.hook, self.case.is_right()
        self.posted = hook(
            Route.CREATE_MESSAGE, id, after=True, times=None, where=self.scene.concerns
        ).hits
        times, where = None if fault.lasts else 1, self._is_its_message
        self.struck = hook(
            self.case.routes, strike, after=fault.after, times=times, where=where
        ).hits
        if inspect.iscoroutine(acting := self.case.act()):
            await acting

    def complaint(self, fault):
        if self.was_right:
            return "it was right before it was owed"
        if len(self.posted) > self.case.sends:
            return f"{len(self.posted)} messages were sent"
        if len(self.struck) > MOST_REFUSALS:
            return f"it was refused {len(self.struck)} times"
        if not (fault.lasts or self.case.is_right()):
            return f"it is not right: {self.scene.channel.messages}"
        return None


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
async def test_a_message_ends_right_and_is_sent_once(bot, fault, caplog):
    trials, released = {}, asyncio.Event()
    for prepare in CASES:
        scene = Scene(bot)
        await until(lambda: bot.app.bot.get_guild(scene.guild.id))  # noqa: B023
        trials[prepare.__name__] = Trial(scene, await prepare(scene))
    await bot.settled()

    for name, trial in trials.items():
        await trial.begin(fault, released)
        try:
            await until(lambda: trial.struck)  # noqa: B023
        except AssertionError:
            pytest.fail(f"{name} made no request")
    untried = {kind.name for kind in bot.services.outbox.handlers} - await bot.owed()
    if fault.kills:
        await bot.kill()
    released.set()
    if fault.kills:
        await bot.start()
    await bot.settled()  # nothing is owed, so a refusal will not be asked again

    assert not untried, "each kind of job needs a case"
    assert not {name: why for name, one in trials.items() if (why := one.complaint(fault))}
    assert "Unexpected error" not in caplog.text
