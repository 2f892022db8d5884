"""The full-screen board in Chromium: ``python -m tests.benchmarks.page``.

A first visit's bytes are counted on the wire, with headers and the socket's first messages.
The finger stays down for 80 ms, as a real one does. A tap is timed from its release's timestamp
to the end of the main thread's work on the first frame in which the card is on its way, with the
processor throttled 4× and 200 ms each way.
That needs an idle machine. The same span in the thread's processor time, unthrottled, does not.
"""

import asyncio
import json
from statistics import median, quantiles

from bot.engine.deals import deal
from bot.engine.variants import PENGUIN
from bot.solver import search
from bot.web.piles import taps_in
from tests.standin import BotProcess, StandIn
from tests.web.harness import link_to_new_game
from tests.web.screen import Line, Screen, chromium

MOST_MILLISECONDS, MOST_KILOBYTES = 50, 400
FINGER_DOWN = 0.08  # seconds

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


async def make_moves(screen, steps):
    for before, move, *_ in steps:
        card = move.card.code
        await screen.page.evaluate("(card) => { window.card = card; }", card)
        if taps_in(before)[move.card] == move:
            await screen.hold(card)
            await asyncio.sleep(FINGER_DOWN)
            await screen.drop()
        else:
            await screen.drag(move)
        await asyncio.sleep(1)  # so that the browser's driver takes no time from the page
        await screen.saved()


async def processor_times(browser, screen, steps):
    await browser.start_tracing(page=screen.page, categories=["devtools.timeline"])
    await make_moves(screen, steps)
    events = json.loads(await browser.stop_tracing())["traceEvents"]
    frames = [one for one in events if one["name"] == "Layerize" and "tdur" in one]
    times = []
    for up in events:
        if up["name"] == "EventDispatch" and up["args"]["data"]["type"] == "pointerup":
            later = (one for one in frames if one["tid"] == up["tid"] and one["ts"] > up["ts"])
            times.append((min(one["tts"] + one["tdur"] for one in later) - up["tts"]) / 1000)
    return times


async def throttled_times(screen, steps):
    await screen.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    await screen.page.evaluate(_TIME_RELEASES)
    await make_moves(screen, steps)
    times = await screen.page.evaluate("releases")
    await screen.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    # A dragged card has moved already, and may be dropped just where it will lie.
    tapped = [taps_in(before)[move.card] == move for before, move, *_ in steps]
    return [time for time, is_tap in zip(times, tapped, strict=True) if is_tap]


def report(what, times):
    print(f"{what}: median {median(times):.1f} ms, worst {max(times):.1f} ms of {len(times)}")
    print(f"  {sum(time > MOST_MILLISECONDS for time in times)} took over {MOST_MILLISECONDS} ms")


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
            steps = search.shortest(deal(PENGUIN, 1)).line
            releases = await throttled_times(screen, steps[:-5])  # the first taps are the coldest
            report("A release's processor time", await processor_times(browser, screen, steps[-5:]))
    report(f"From release to the card moving (at most {MOST_MILLISECONDS})", releases)
    assert kilobytes <= MOST_KILOBYTES and quantiles(releases, n=10)[-1] <= MOST_MILLISECONDS


if __name__ == "__main__":
    asyncio.run(main())
