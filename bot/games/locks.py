"""Doing one thing at a time for each member or game, within this process."""

import asyncio
from weakref import WeakValueDictionary


class Locks:
    """A lock for each id, which lasts only while it is held or waited for."""

    def __init__(self) -> None:
        self._locks = WeakValueDictionary[int, asyncio.Lock]()

    def __getitem__(self, key: int) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())
