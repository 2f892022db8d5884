"""The full-screen board's server against chat, in one run of a real bot process. Linux only.

python -m tests.benchmarks.web [--postgres] [--sockets 1000] [--seconds 20] [--only cost|rate]
"""

import argparse
import asyncio
import random
import resource
import time
from contextlib import AsyncExitStack
from types import SimpleNamespace

from bot.features.play.board_messages import AFTER_A_TURN
from tests.benchmarks.crowd import Crowd, crowd
from tests.web.harness import Browser, link_from, web_settings

P99_MILLISECONDS = 300
FIRST_RATE, RATE_FACTOR = 40, 1.1
SECONDS_BETWEEN_MOVES = 2


class OnThePage:
    """A player whose moves go through a socket."""

    def __init__(self, player, tab):
        self.player, self.tab = player, tab
        self._keeping_alive = asyncio.create_task(tab.until(lambda: False, within=None))

    async def act(self):
        player, tab = self.player, self.tab
        self._keeping_alive.cancel()
        await asyncio.wait([self._keeping_alive])
        move, sent_at = player.next_move(), time.monotonic()
        ok, why = await (tab.move(move) if move else tab.ask("undo", **tab.at))
        assert ok, why
        answered = SimpleNamespace(sent_at=sent_at, reply_seconds=time.monotonic() - sent_at)
        player.game = player.game.play(move) if move else player.game.undo()
        tab.received.clear()
        self._keeping_alive = asyncio.create_task(tab.until(lambda: False, within=None))
        return answered

    async def close(self):
        self._keeping_alive.cancel()


async def _open_pages(run, players, stack):
    links = [await link_from(run.discord, one.user, one.board) for one in players]
    before, pages = run.bot.resident_megabytes, []
    for player, link in zip(players, links, strict=True):
        browser = await stack.enter_async_context(Browser())
        pages.append(OnThePage(player, await browser.open(link)))
        stack.push_async_callback(pages[-1].close)
    grown = run.bot.resident_megabytes - before
    print(f"Memory for {len(pages):,} open sockets (target 60 MB for 1,000): {grown:.1f} MB")
    return pages


def _part(run, players):
    return Crowd(run.discord, run.bot, run.database, players)


async def _cost(run, players, seconds):
    """Milliseconds of processor time for a move, with each player moving every two seconds."""
    before = run.bot.processor_seconds
    replies = await _part(run, players).at_rate(
        len(players) / SECONDS_BETWEEN_MOVES, seconds=seconds
    )
    spent = (run.bot.processor_seconds - before) * 1000 / len(replies.milliseconds)
    await asyncio.sleep(AFTER_A_TURN + 3)  # their chat boards catch up, once for a whole sitting
    return spent


async def cost(run, pages, seconds):
    """The sockets' upkeep is measured apart, and taken from both."""
    before = run.bot.processor_seconds
    await asyncio.sleep(seconds)
    upkeep = (run.bot.processor_seconds - before) * 1000 / seconds
    print(f"Upkeep of the idle sockets: {upkeep:.1f} ms a second")
    count = min(len(pages) // 2, 60)
    share = upkeep / (count / SECONDS_BETWEEN_MOVES)
    chat = await _cost(run, run.players[:count], seconds) - share
    print(f"Processor time of a chat move: {chat:.2f} ms")
    near, far = pages[:count], pages[-count:]
    for page in far:
        await page.tab.send("ahead")
    for name, players in (("on the page", near), ("on a slow link's page", far)):
        web = await _cost(run, players, seconds) - share
        print(f"  A move {name} (target 0.5×, aim 0.25×): {web:.2f} ms, {web / chat:.2f}×")


async def _highest_rate(run, players, seconds, rate):
    """As many play as the rate takes, since each moves every two seconds."""
    held = 0
    while True:
        playing = players[: rate * SECONDS_BETWEEN_MOVES]
        replies = await _part(run, playing).at_rate(rate, seconds=seconds)
        print(f"  {rate:4} a second: {replies}; {run.bot.resident_megabytes:.0f} MB")
        kept_up = len(replies.milliseconds) > 0.8 * rate * seconds
        if replies.late or replies.p99 >= P99_MILLISECONDS or not kept_up:
            return held
        held, rate = rate, round(rate * RATE_FACTOR)


async def rate(run, pages, seconds):
    print("In chat")
    chat = await _highest_rate(run, run.players[: -len(pages)], seconds, FIRST_RATE)
    print("On the page")
    web = await _highest_rate(run, pages, seconds, max(FIRST_RATE, chat * 3 // 2))
    times = f"{web / chat:.2f}×" if chat else "chat held no rate"
    print(f"Moves a second, p99 under 300 ms (target 2×, aim 4×): {web} and {chat}, {times}")


PARTS = {part.__name__: part for part in (cost, rate)}


async def main(postgres, sockets, seconds, only):
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    lengths = random.Random(1).choices(range(5, 35), k=sockets + sockets // 2)  # a third only chat
    async with (
        crowd(lengths, postgres=postgres, **web_settings()) as run,
        AsyncExitStack() as stack,
    ):
        pages = await _open_pages(run, run.players[-sockets:], stack)
        for part in [PARTS[only]] if only else PARTS.values():
            await part(run, pages, seconds)
        print(f"Moves lost: {await run.lost()}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="on TEST_POSTGRES_URL's server")
    parser.add_argument("--sockets", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=20, help="for each measurement")
    parser.add_argument("--only", choices=PARTS)
    asyncio.run(main(**vars(parser.parse_args())))
