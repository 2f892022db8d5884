"""Discord's time limits and rate limits."""

import math
import time
from dataclasses import dataclass

from tests.standin.routes import Route


@dataclass
class Limits:
    """Discord's own figures by default. A test may change any of them at any time."""

    answer_seconds: float = 3
    token_seconds: float = 15 * 60
    user_install_followups: int = 5
    global_requests: int = 50
    global_seconds: float = 1
    application_emojis: int = 2000
    emoji_bytes: int = 256 * 2**10
    # The host's speed. An upload's time counts against `answer_seconds`, but is not waited out.
    upload_bytes_per_second: float = math.inf
    # Discord does not publish the last three.
    nonce_seconds: float = 120
    channel_requests: int = 5
    channel_seconds: float = 5


class RateLimited(Exception):
    def __init__(self, retry_after, *, is_global=False, code=0):
        self.is_global = is_global
        self.body = {
            "message": "You are being rate limited.",
            "retry_after": retry_after,
            "global": is_global,
            "code": code,
        }
        self.headers = {
            # Without Via, discord.py takes a 429 for a ban by Cloudflare and does not retry.
            "Via": "1.1 standin",
            "Retry-After": str(int(retry_after) + 1),
            "X-RateLimit-Scope": "global" if is_global else "user",
        }
        if is_global:
            self.headers["X-RateLimit-Global"] = "true"


class RateLimiter:
    """Fixed windows: one for the whole bot, and one per channel for each way of writing to it."""

    CHANNEL_ROUTES = (Route.CREATE_MESSAGE, Route.EDIT_MESSAGE, Route.DELETE_MESSAGE)

    def __init__(self, limits, clock):
        self._limits = limits
        self._clock = clock
        self._windows = {}

    def admit(self, request, headers):
        """Count the request and add its rate-limit headers, or raise RateLimited."""
        limits = self._limits
        if request.route.uses_interaction_token:
            return
        used, wait = self._count("global", limits.global_seconds)
        if used > limits.global_requests:
            raise RateLimited(wait, is_global=True)
        if request.route not in self.CHANNEL_ROUTES:
            return
        used, wait = self._count((request.route, request.channel_id), limits.channel_seconds)
        headers["X-RateLimit-Bucket"] = request.route.name.lower()
        headers["X-RateLimit-Limit"] = str(limits.channel_requests)
        headers["X-RateLimit-Remaining"] = str(max(0, limits.channel_requests - used))
        headers["X-RateLimit-Reset-After"] = f"{wait:.3f}"
        headers["X-RateLimit-Reset"] = f"{time.time() + wait:.3f}"
        if used > limits.channel_requests:
            raise RateLimited(wait)

    def _count(self, key, seconds):
        now = self._clock()
        used, ends = self._windows.get(key, (0, now))
        if now >= ends:
            used, ends = 0, now + seconds
        self._windows[key] = used + 1, ends
        # Rounded up, so that a client which waits this long is never early.
        return used + 1, round(ends - now + 0.001, 3)
