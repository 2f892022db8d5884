"""`penguin`, with a watch on its event loop: one SIGUSR1 starts it, and the next prints its result.

A gap between ticks counts for no more than the processor time spent in it, in any thread. So a
thread that keeps the GIL is counted, and another program that takes the processor is not.
"""

import asyncio
import signal
import time

from bot.cli import main

TICK = 0.001
HELD = "Longest hold: "


class Watch:
    running = False

    def toggle(self):
        self.running = not self.running
        if self.running:
            self.longest = 0
            self.tick(time.perf_counter(), time.process_time())

    def tick(self, wall, processor):
        now = time.perf_counter(), time.process_time()
        self.longest = max(self.longest, min(now[0] - wall, now[1] - processor))
        if self.running:
            asyncio.get_running_loop().call_later(TICK, self.tick, *now)
        else:
            print(f"{HELD}{self.longest * 1000}")


if __name__ == "__main__":
    toggle = Watch().toggle
    signal.signal(
        signal.SIGUSR1, lambda *_: asyncio.get_running_loop().call_soon_threadsafe(toggle)
    )
    main(prog_name="penguin")
