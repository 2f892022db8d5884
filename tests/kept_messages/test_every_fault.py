"""Every kind of kept message against every fault.

All the cases meet a fault together, each on a server of its own, so that one bot serves them all.
"""

import asyncio
import inspect
from typing import NamedTuple

import pytest

from bot.features.race.jobs import DrawDeals
from bot.features.recap.mistakes import FindCommonMistake
from tests.kept_messages.cases import CASES
from tests.standin import Route, until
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


@pytest.mark.parametrize(
    "fault",
    [
        pytest.param(fault, id=name, marks=pytest.mark.slow if fault.kills else ())
        for name, fault in FAULTS.items()
    ],
)
async def test_a_message_ends_right_and_is_sent_once(bot, fault, caplog):
    trials, released = {}, asyncio.Event()
    for prepare in CASES:
        scene = await bot.new_scene()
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

    untried -= {DrawDeals.name, FindCommonMistake.name}  # which ask nothing of Discord
    assert not untried, "each kind of job needs a case"
    assert not {name: why for name, one in trials.items() if (why := one.complaint(fault))}
    assert "Unexpected error" not in caplog.text
