import asyncio
from functools import partial
from itertools import count

import pytest

from bot.chat import pacing
from bot.chat.pacing import Alarm, Coalescer, Lulls, Pacer


@pytest.fixture
def spawn():
    tasks = []

    def spawn(work):
        tasks.append(asyncio.create_task(work))

    async def finished():
        errors = []
        while tasks:
            errors += filter(None, await asyncio.gather(tasks.pop(0), return_exceptions=True))
        return errors

    spawn.finished = finished
    return spawn


async def test_work_that_waits_is_replaced_by_the_newest(spawn):
    done, started, release = [], asyncio.Event(), asyncio.Event()

    async def edit(name):
        started.set()
        await release.wait()
        done.append(name)

    edits = Coalescer(spawn)
    edits.submit("board", partial(edit, "first"))
    await started.wait()
    for name in ("second", "third"):
        edits.submit("board", partial(edit, name))
    edits.submit("another board", partial(edit, "other"))
    release.set()
    await spawn.finished()
    done.remove("other")
    assert done == ["first", "third"]


async def test_a_failure_does_not_lose_the_work_behind_it(spawn):
    done, edits = [], Coalescer(spawn)

    async def succeed():
        done.append("newest")

    async def fail():
        edits.submit("board", succeed)
        raise OSError

    edits.submit("board", fail)
    assert [type(error) for error in await spawn.finished()] == [OSError]
    assert done == ["newest"]


async def test_a_pacer_gives_each_request_its_own_slot(monkeypatch):
    waits = []

    async def note(seconds):
        waits.append(seconds)

    with monkeypatch.context() as patch:
        patch.setattr(asyncio, "sleep", note)
        patch.setattr(asyncio.get_running_loop(), "time", lambda: 100.0)
        pacer = Pacer(per_second=4)
        for _ in range(3):
            await pacer.wait()
    assert waits == [0, 0.25, 0.5]


async def test_bulk_work_waits_for_a_lull(monkeypatch):
    readings = iter([0, 1, 1, 2, 2, 2, 3])  # the processor's time, before and after each glance
    monkeypatch.setattr(pacing, "thread_time", lambda: next(readings))
    monkeypatch.setattr(Lulls, "PATIENCE", 30)
    await Lulls().wait()
    assert list(readings) == [3]


async def test_bulk_work_goes_on_when_no_lull_comes(monkeypatch):
    readings = count()
    monkeypatch.setattr(pacing, "thread_time", lambda: next(readings))
    await asyncio.wait_for(Lulls().wait(), 30)
    assert next(readings) > 0


async def test_an_alarm_outlives_a_failure_and_ends_when_told(spawn):
    outcomes, over = [OSError(), 0.001, None], asyncio.Event()

    async def work():
        outcome = outcomes.pop(0)
        if isinstance(outcome, Exception):
            raise outcome
        if not outcomes:
            over.set()
        return outcome

    Alarm(spawn, work, retry_after=0.001).ring()
    await asyncio.wait_for(over.wait(), 30)
    assert [type(error) for error in await spawn.finished()] == [OSError]
