"""A memo that forgets what was used longest ago."""

from collections import OrderedDict
from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Lru(Generic[Key, Value]):
    def __init__(self, capacity: int) -> None:
        self._room = capacity
        self._items: OrderedDict[Key, tuple[Value, int]] = OrderedDict()

    def get(self, key: Key) -> Value | None:
        if key not in self._items:
            return None
        self._items.move_to_end(key)
        return self._items[key][0]

    def put(self, key: Key, value: Value, weight: int = 1) -> None:
        if key in self._items:
            self._room += self._items.pop(key)[1]
        self._items[key] = value, weight
        self._room -= weight
        while self._room < 0:
            _, (_, freed) = self._items.popitem(last=False)
            self._room += freed
