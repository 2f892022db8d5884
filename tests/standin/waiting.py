"""Waiting for something that another process will do."""

import asyncio
import inspect
import time


async def until(condition, *, within=30):
    """Return `condition()` once it is true. `within` only keeps a failing test from hanging."""
    deadline = time.monotonic() + within
    while not (result := condition()):
        if time.monotonic() > deadline:
            source = inspect.getsource(condition).strip()
            raise AssertionError(f"still false after {within} s: {source}")
        await asyncio.sleep(0.005)
    return result
