"""The full-screen board in Chromium: ``python -m tests.benchmarks.page``.

A first visit's bytes are counted on the wire, with headers and the socket's first messages.
A release is timed from the touch's own timestamp to the end of the main thread's work on the first
frame in which the card is on its way, with the processor throttled 4× and 200 ms each way.
"""

import asyncio
from statistics import median, quantiles

from bot.engine.deals import deal
from bot.engine.rules import play
from bot.engine.variants import PENGUIN
from bot.solver import search
from bot.web.piles import taps_in
from tests.standin import BotProcess, StandIn
from tests.web.harness import link_to_new_game
from tests.web.screen import Line, Screen, chromium

MOST_MILLISECONDS, MOST_KILOBYTES = 50, 400

_TIME_RELEASES = """() => {
    window.releases = [];
    let before;
    const where = () => document.getElementById(`card-${window.card}`).style.transform;
    addEventListener("pointerup", () => { before = where(); }, true);
    addEventListener("pointerup", ({ timeStamp }) => {
        const painted = new MessageChannel();
        painted.port1.onmessage = () => releases.push(performance.now() - timeStamp);
        const look = () => where() === before
            ? requestAnimationFrame(look) : painted.port2.postMessage(null);
        requestAnimationFrame(look);
    });
}"""


async def time_releases(screen):
    await screen.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    await screen.page.evaluate(_TIME_RELEASES)
    position = deal(PENGUIN, 1)
    moves = [step.move for step in search.shortest(position).line]
    for move in moves:
        await screen.page.evaluate("(card) => { window.card = card; }", move.card.code)
        await (
            screen.tap(move.card.code)
            if taps_in(position)[move.card] == move
            else screen.drag(move)
        )
        position = play(position, move).after
        await asyncio.sleep(1)  # so that the browser's driver takes no time from the page
        await screen.saved()
    releases = await screen.page.evaluate("releases")
    assert len(releases) == len(moves)
    return releases


async def main():
    async with StandIn() as discord, Line(delay=0.2) as line, chromium() as browser:
        member = discord.add_user("Adélie")
        channel = discord.add_guild(managers=[member]).general
        async with BotProcess(discord, **line.settings):
            screen = await Screen.new(browser, is_mobile=True)
            await screen.open(await link_to_new_game(discord, member, channel, deal=1))
            await screen.page.wait_for_load_state("networkidle")
            kilobytes = line.downloaded / 1000
            print(f"A first visit: {kilobytes:.0f} KB (at most {MOST_KILOBYTES})")
            releases = await time_releases(screen)
    p90 = quantiles(releases, n=10)[-1]
    print(
        f"From release to the card moving: median {median(releases):.0f} ms, p90 {p90:.0f} ms,"
        f" worst {max(releases):.0f} ms of {len(releases)} (at most {MOST_MILLISECONDS})"
    )
    assert kilobytes <= MOST_KILOBYTES and p90 <= MOST_MILLISECONDS


if __name__ == "__main__":
    asyncio.run(main())
