"""How often one person may ask for something."""

from time import monotonic

from bot.services.lru import Lru


class Throttle:
    """A token bucket for each user."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._buckets: Lru[int, tuple[float, float]] = Lru(10_000)

    def allows(self, user_id: int) -> bool:
        now = monotonic()
        tokens, then = self._buckets.get(user_id) or (self._burst, now)
        tokens = min(self._burst, tokens + (now - then) * self._per_second)
        allowed = tokens >= 1
        self._buckets.put(user_id, (tokens - allowed, now))
        return allowed
