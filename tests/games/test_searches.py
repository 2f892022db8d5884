"""The search pool's order and limits, and the throttle behind them."""

import asyncio
import threading

import pytest

from bot.games import searches, throttle
from bot.games.searches import Busy, Searches, TooManySearches
from bot.games.throttle import Throttle
from bot.metrics import Metrics


class Pool:
    """Jobs that run until they are let go."""

    def __init__(self):
        self.searches, self.started = Searches(Metrics()), asyncio.Queue()
        self.gates, self.tasks = {}, {}

    async def ask(self, name, user_id=None, **options):
        loop, gate = asyncio.get_running_loop(), self.gates.setdefault(name, threading.Event())

        def work():
            loop.call_soon_threadsafe(self.started.put_nowait, name)
            assert gate.wait(60)

        task = self.tasks[name] = asyncio.create_task(self.searches.run(work, user_id, **options))
        await asyncio.sleep(0)
        if task.done():
            task.result()

    async def next_started(self):
        return await asyncio.wait_for(self.started.get(), 30)

    async def finish(self, name):
        """Let one job end, and say which takes its place."""
        self.gates[name].set()
        await self.tasks[name]
        return await self.next_started()


@pytest.fixture
async def pool():
    pool = Pool()
    yield pool
    for gate in pool.gates.values():
        gate.set()
    await asyncio.gather(*pool.tasks.values(), return_exceptions=True)
    pool.searches.close()


@pytest.fixture
def seconds(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(throttle, "monotonic", lambda: now[0])
    return now


async def test_players_go_first_then_a_due_challenge_then_the_newest_par(pool):
    for user_id in range(searches.WORKERS):
        await pool.ask(user_id, user_id)
        await pool.next_started()
    await pool.ask("old par")
    await pool.ask("challenge", pressing=True)
    await pool.ask("new par")
    await pool.ask("hint", 10)
    await pool.ask("review", 11)
    order = [0]
    for _ in range(5):
        order.append(await pool.finish(order[-1]))
    assert order[1:] == ["hint", "review", "challenge", "new par", "old par"]


async def test_players_who_never_stop_leave_background_work_its_share(pool):
    for user_id in range(searches.WORKERS):
        await pool.ask(user_id, user_id)
        await pool.next_started()
    await pool.ask("challenge", pressing=True)
    await pool.ask("par")
    for user_id in range(10, 20):
        await pool.ask(user_id, user_id)
    order = [0]
    for _ in range(9):
        order.append(await pool.finish(order[-1]))
    assert order[1:] == [10, 11, 12, "challenge", 13, 14, 15, "par", 16]


@pytest.mark.parametrize("greedy", [1, None], ids=["one player", "background work"])
async def test_nobody_takes_every_worker(pool, greedy):
    for number in range(searches.JOBS_PER_PLAYER):
        await pool.ask(number, greedy)
    assert await pool.next_started() == 0
    await pool.ask("other", 2)
    assert await pool.next_started() == "other"


async def test_full_queues_say_busy_and_recover(pool):
    for number in range(searches.JOBS_PER_PLAYER):
        await pool.ask(f"greedy {number}", 0)
    with pytest.raises(TooManySearches):
        await pool.ask("one too many", 0)
    for user_id in range(1, searches.WORKERS + searches.PLAYERS_WAITING - 2):
        await pool.ask(user_id, user_id)
    with pytest.raises(Busy) as refused:
        await pool.ask("late", 1000)
    assert refused.type is Busy
    await pool.finish(1)
    await pool.ask("late", 1000)

    for number in range(searches.BACKGROUND_WAITING):
        await pool.ask(f"par {number}")
    with pytest.raises(Busy):
        await pool.ask("par")
    await pool.ask("challenge", pressing=True)


async def test_a_failed_or_cancelled_job_frees_its_place(pool):
    await pool.ask("running", 1)
    await pool.next_started()
    await pool.ask("cancelled", 1)
    await pool.ask("after", 1)
    pool.tasks["cancelled"].cancel()
    for _ in range(searches.JOBS_PER_PLAYER + 1):
        with pytest.raises(ZeroDivisionError):
            await pool.searches.run(lambda: 1 / 0, 2)
    assert await pool.finish("running") == "after"


async def test_a_flood_of_searches_slows_its_sender_alone(pool, seconds):
    for _ in range(searches.SEARCH_BURST):
        await pool.searches.run(int, 1)
    with pytest.raises(Busy):
        await pool.searches.run(int, 1)
    await pool.searches.run(int, 2)
    seconds[0] += 1 / searches.SEARCHES_PER_SECOND
    await pool.searches.run(int, 1)


def test_a_throttle_refills_at_its_rate_up_to_its_burst(seconds):
    limit = Throttle(burst=5, per_second=2)
    allowed = []
    for pause in (0, 0.25, 0.25, 1, 3600):
        seconds[0] += pause
        allowed.append(sum(limit.allows(1) for _ in range(100)))
    assert allowed == [5, 0, 1, 2, 5]


async def test_a_move_that_waits_to_be_judged_passes_other_players_searches(pool):
    for user_id, name in enumerate(["hint", "review", "later hint"], 1):
        await pool.ask(name, user_id)
    await pool.ask("move", 4, pressing=True)
    assert {await pool.next_started(), await pool.next_started()} == {"hint", "review"}
    assert await pool.finish("hint") == "move"
