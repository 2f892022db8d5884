"""Waking when a server's daily post is due, and owing it."""

import logging
import math
from time import monotonic

from bot.features.daily import calendar, queries, servers
from bot.features.daily.challenges import Challenges
from bot.features.daily_post import rules
from bot.games.background import Alarm
from bot.games.outbox import Job
from bot.games.services import Services
from bot.storage.shards import Shards

log = logging.getLogger(__name__)

_RETRY_SECONDS = 30
_LONGEST_SLEEP = 3600  # seconds; bounds the harm of a suspended machine or a changed clock
_LONGEST_SILENCE = 600  # seconds for which a round may be overdue, or owe no post


class Scheduler:
    def __init__(self, services: Services, challenges: Challenges, shards: Shards) -> None:
        self._store, self._database = services.store, services.database
        self._background, self._metrics = services.background, services.metrics
        self._challenges, self._shards = challenges, shards
        self._expected_by = math.inf
        self.alarm = Alarm(services.background, self._round, _RETRY_SECONDS)

    def trouble(self) -> str | None:
        """None unless its rounds, once begun, have stopped or keep failing."""
        return None if monotonic() < self._expected_by else "daily posts have stopped"

    def count(self, guild_id: int, outcome: str) -> None:
        log.info("Daily post for server %d: %s", guild_id, outcome)
        self._metrics.daily_posts.labels(outcome).inc()

    async def owe_if_due(self, guild_id: int) -> Job | None:
        """A server's failure is its own, and leaves it due."""
        try:
            job = await rules.owe_if_due(self._store, self._challenges, guild_id)
        except Exception as error:
            self._background.report(error)
            self.count(guild_id, "failed")
            return None
        if job:
            self._expected_by = max(self._expected_by, monotonic() + _LONGEST_SILENCE)
        return job

    async def _round(self) -> float:
        # To begin is not yet progress, or a round that always fails would look alive.
        self._expected_by = min(self._expected_by, monotonic() + _LONGEST_SILENCE)
        started = self._store.clock()
        for guild_id in await self._database.read(servers.due, started, self._shards):
            if not self._background.closing:
                await self.owe_if_due(guild_id)
        await self._database.write(queries.drop_bare_attempts, calendar.earliest_open_day(started))
        next_due = await self._database.read(servers.next_due, self._shards)
        if next_due and next_due <= started:
            return _RETRY_SECONDS
        wait = (next_due - self._store.clock()).total_seconds() if next_due else math.inf
        sleep = min(wait, _LONGEST_SLEEP)
        self._expected_by = monotonic() + sleep + _LONGEST_SILENCE
        return sleep
