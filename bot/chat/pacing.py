"""The one way in which background work gives way to players, and keeps within Discord's limits."""

import asyncio
from collections.abc import Mapping
from typing import Any

HEAD_START = 0.05  # seconds: enough for a move, and no search or slow upload is waited for
PATIENCE = 0.5  # a bot that is never idle must still get its background work done


class Pacer:
    def __init__(self, per_second: float, requests: Mapping[asyncio.Task[Any], float]) -> None:
        """`requests` holds those that are being answered, each with the time at which it came."""
        self.interval = 1 / per_second
        self._requests, self._next_slot = requests, 0.0

    async def wait(self) -> None:
        """Wait for an evenly spaced slot, and then for a moment when no player is waiting."""
        now, me = asyncio.get_running_loop().time, asyncio.current_task()
        slot = max(now(), self._next_slot)
        self._next_slot = slot + self.interval
        await asyncio.sleep(slot - now())
        while now() < slot + PATIENCE and me not in self._requests:
            ahead = [task for task, came in self._requests.items() if now() - came < HEAD_START]
            if not ahead:
                return
            await asyncio.wait(ahead, timeout=HEAD_START)
