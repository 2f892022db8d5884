"""How often one person may ask for something."""

from time import monotonic

from cachetools import LRUCache


class Throttle:
    """A token bucket for each user."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._buckets = LRUCache[int, tuple[float, float]](10_000)

    def allows(self, user_id: int) -> bool:
        now = monotonic()
        tokens, then = self._buckets.get(user_id) or (self._burst, now)
        tokens = min(self._burst, tokens + (now - then) * self._per_second)
        allowed = tokens >= 1
        self._buckets[user_id] = tokens - allowed, now
        return allowed
