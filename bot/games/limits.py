"""What one person may ask of the process, through whichever front end."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from bot.games.throttle import Throttle

ACTION_BURST, ACTIONS_PER_SECOND = 150, 4
_AT_ONCE_PER_USER = 2  # so a flood takes little of the process
_LONGEST_SLOT = 0.2  # seconds; a request that takes longer is waiting, for a search or for Discord


class Limits:
    def __init__(self) -> None:
        self.actions = Throttle(ACTION_BURST, ACTIONS_PER_SECOND)
        self._queues: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()

    @asynccontextmanager
    async def slot(self, user_id: int) -> AsyncIterator[None]:
        """Wait behind the member's other requests. A slow one runs on, but makes way."""
        queue = self._queues.setdefault(user_id, asyncio.Semaphore(_AT_ONCE_PER_USER))
        await queue.acquire()
        held = [queue]

        def make_way() -> None:
            if held:
                held.pop().release()

        timer = asyncio.get_running_loop().call_later(_LONGEST_SLOT, make_way)
        try:
            yield
        finally:
            timer.cancel()
            make_way()
