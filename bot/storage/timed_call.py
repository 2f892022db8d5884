"""A call that runs on a database thread, and is timed from the event loop."""

import asyncio
import socket
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from contextvars import ContextVar, copy_context
from typing import Generic, TypeVar

from bot.storage.errors import StorageError

TIMEOUT = 5.0  # seconds to wait for a turn, a lock or a connection

T = TypeVar("T")

current: ContextVar["TimedCall[object]"] = ContextVar("call")


class TimedCall(Generic[T]):
    """Dropped if it is still queued after TIMEOUT, and disconnected `grace` seconds later."""

    def __init__(self, threads: Executor, call: Callable[[], T], grace: float) -> None:
        self.abandoned = False  # nobody wants it to commit, or to try again
        self._sockets: list[socket.socket] = []
        self._loop = loop = asyncio.get_running_loop()
        self._ended = loop.create_future()
        context = copy_context()
        context.run(current.set, self)  # type: ignore[arg-type]
        self._job = threads.submit(context.run, call)
        self._timer = loop.call_later(TIMEOUT, self._drop, grace)
        self._job.add_done_callback(lambda job: loop.call_soon_threadsafe(self._end))

    async def result(self) -> T:
        try:
            await self._ended
        except asyncio.CancelledError:
            self.abandoned = True
            self._job.cancel()
            raise
        if self._job.cancelled():
            raise StorageError("it is too busy to answer")
        return self._job.result()

    def watch(self, descriptor: int) -> None:
        """Hold a copy of the driver's socket: shutting it is what wakes a blocked thread."""
        self._sockets.append(socket.fromfd(descriptor, socket.AF_INET, socket.SOCK_STREAM))

    def _drop(self, grace: float) -> None:
        if not self._job.cancel():
            self._timer = self._loop.call_later(grace, self._disconnect)

    def _disconnect(self) -> None:
        for copy in self._sockets:
            self.abandoned = True
            with suppress(OSError):
                copy.shutdown(socket.SHUT_RDWR)
        self._timer = self._loop.call_later(TIMEOUT, self._disconnect)  # it may be connecting yet

    def _end(self) -> None:
        self._timer.cancel()
        for copy in self._sockets:
            copy.close()
        if not self._ended.done():
            self._ended.set_result(None)
