import asyncio
from functools import partial

import pytest

from bot.chat import pacing
from bot.chat.pacing import Pacer
from bot.games.background import Alarm, Background, Coalescer
from bot.metrics import Metrics


class Watched(Background):
    def __init__(self):
        super().__init__(Metrics())
        self.errors = []

    def report(self, error):
        self.errors.append(type(error))

    async def finished(self):
        while self.tasks:
            await asyncio.wait(self.tasks)
        return self.errors


@pytest.fixture
def background():
    return Watched()


async def test_work_that_waits_is_replaced_by_the_newest(background):
    done, started, release = [], asyncio.Event(), asyncio.Event()

    async def edit(name):
        started.set()
        await release.wait()
        done.append(name)

    edits = Coalescer(background)
    edits.submit("board", partial(edit, "first"))
    await started.wait()
    for name in ("second", "third"):
        edits.submit("board", partial(edit, name))
    edits.submit("another board", partial(edit, "other"))
    release.set()
    await background.finished()
    done.remove("other")
    assert done == ["first", "third"]


async def test_a_failure_does_not_lose_the_work_behind_it(background):
    done, edits = [], Coalescer(background)

    async def succeed():
        done.append("newest")

    async def fail():
        edits.submit("board", succeed)
        raise OSError

    edits.submit("board", fail)
    assert await background.finished() == [OSError]
    assert done == ["newest"]


async def test_a_pacer_gives_each_request_its_own_slot(monkeypatch):
    waits = []

    async def note(seconds):
        waits.append(seconds)

    with monkeypatch.context() as patch:
        patch.setattr(asyncio, "sleep", note)
        patch.setattr(asyncio.get_running_loop(), "time", lambda: 100.0)
        pacer = Pacer(4, {})
        for _ in range(3):
            await pacer.wait()
    assert waits == [0, 0.25, 0.5]


async def test_background_work_waits_for_a_players_reply(monkeypatch):
    monkeypatch.setattr(pacing, "HEAD_START", 30)
    monkeypatch.setattr(pacing, "PATIENCE", 30)
    requests, order = {}, []

    async def reply():
        await asyncio.sleep(0.01)
        order.append("reply")
        requests.clear()

    requests[asyncio.create_task(reply())] = asyncio.get_running_loop().time()
    await Pacer(1000, requests).wait()
    assert order == ["reply"]


async def test_background_work_goes_on_when_players_never_stop(monkeypatch):
    monkeypatch.setattr(pacing, "PATIENCE", 0.01)
    endless = asyncio.create_task(asyncio.Event().wait())
    await asyncio.wait_for(Pacer(1000, {endless: float("inf")}).wait(), 30)
    assert endless.cancel()


async def test_an_alarm_outlives_a_failure_and_ends_when_told(background):
    outcomes, over = [OSError(), 0.001, None], asyncio.Event()

    async def work():
        outcome = outcomes.pop(0)
        if isinstance(outcome, Exception):
            raise outcome
        if not outcomes:
            over.set()
        return outcome

    Alarm(background, work, retry_after=0.001).ring()
    await asyncio.wait_for(over.wait(), 30)
    assert await background.finished() == [OSError]
