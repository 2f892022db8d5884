"""A lazy, ordered `map` over threads that Ctrl-C need not wait for."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Thread
from time import sleep
from typing import TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_LEAD_FOR_EACH_THREAD = 64  # how far the work may run ahead of its reader
_POLL_SECONDS = 0.02


def _polled(future: Future[_Result]) -> _Result:
    """To be woken for each quick item would cost a sixth as much as the item."""
    while not future.done():
        sleep(_POLL_SECONDS)
    return future.result()


def map_in_order(
    work: Callable[[_Item], _Result], items: Iterable[_Item], threads: int
) -> Generator[_Result, None, None]:
    """Compiled code can't be interrupted, so even one job runs on a daemon thread."""
    tasks: SimpleQueue[tuple[_Item, Future[_Result]] | None] = SimpleQueue()

    def serve() -> None:
        while task := tasks.get():
            item, future = task
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work(item))
                except BaseException as error:
                    future.set_exception(error)

    for _ in range(threads):
        Thread(target=serve, daemon=True).start()
    pending: deque[Future[_Result]] = deque()
    try:
        for item in items:
            pending.append(Future())
            tasks.put((item, pending[-1]))
            if len(pending) > threads * _LEAD_FOR_EACH_THREAD:
                yield _polled(pending.popleft())
        while pending:
            yield _polled(pending.popleft())
    finally:
        for future in pending:
            future.cancel()
        for _ in range(threads):
            tasks.put(None)
