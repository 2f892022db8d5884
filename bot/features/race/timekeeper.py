"""The timers behind contests' clocks. Only a server's own process keeps its contests' time."""

from contextlib import suppress

import discord
from discord.ext import tasks

from bot.features.race import clocks, outages, queries
from bot.features.race.refusals import ContestGone
from bot.games.background import Alarm, Background, Coalescer
from bot.games.store import Store
from bot.storage.shards import Shards

_RETRY_SECONDS = 10


class Timekeeper:
    """Ring `alarm` whenever a contest changes, and whenever a shard connects or disconnects."""

    def __init__(
        self,
        client: discord.AutoShardedClient,
        store: Store,
        background: Background,
        shards: Shards,
    ) -> None:
        self._client, self._store = client, store
        self._background, self._shards = background, shards
        self.alarm = Alarm(background, self._check_due_contests, retry_after=_RETRY_SECONDS)
        self._heartbeat = tasks.loop(seconds=outages.HEARTBEAT.total_seconds())(self._tick)
        self._beats = Coalescer(background)
        self._heartbeat_failing = False

    async def on_closing(self, _event: object) -> None:
        self._heartbeat.cancel()
        await self._store.write(outages.record_start, self._shards)

    def _shards_that_are(self, *, closed: bool) -> Shards:
        ids = [one.id for one in self._client.shards.values() if one.is_closed() == closed]
        return self._shards._replace(ids=ids)

    async def _check_due_contests(self) -> float | None:
        store, read = self._store, self._store.database.read
        if not await read(queries.races_in_play, self._shards) or self._background.closing:
            self._heartbeat.cancel()
        elif not self._heartbeat.is_running():
            self._heartbeat.start()
        if (cut_off := self._shards_that_are(closed=True)).ids:
            await store.write(outages.record_start, cut_off)
        connected = self._shards_that_are(closed=False)
        due = await read(queries.awake, connected, store.clock())
        if not all([await self._check(contest_id) for contest_id in due]):
            return _RETRY_SECONDS
        waking = await read(queries.next_waking, connected)
        return (waking - store.clock()).total_seconds() if waking else None

    async def _check(self, contest_id: int) -> bool:
        try:
            with suppress(ContestGone):
                await self._store.write(clocks.check_deadlines, contest_id)
        except Exception as error:  # one contest's failure must not stop the others' clocks
            self._background.report(error)
            return False
        return True

    async def _tick(self) -> None:
        """The loop would make up for every beat that a stalled database had held back."""
        self._beats.submit(None, self._beat)

    async def _beat(self) -> None:
        connected = self._shards_that_are(closed=False)
        try:
            for race_id in await self._store.write(outages.record_heartbeat, connected):
                await self._store.write(clocks.check_deadlines, race_id)
        except Exception as error:  # reported once, and not every second
            if not self._heartbeat_failing:
                self._background.report(error)
            self._heartbeat_failing = True
        else:
            self._heartbeat_failing = False
