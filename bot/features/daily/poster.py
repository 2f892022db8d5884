"""Sending each server's daily post exactly once."""

import asyncio
import hashlib
import logging
import math
from contextlib import suppress
from time import monotonic

import discord

from bot.chat import permissions
from bot.chat.once import find_or_send, find_sent
from bot.chat.pacing import Pacer
from bot.features.daily import calendar, posting, queries, servers
from bot.features.daily.actions import PlayChallenge
from bot.features.daily.challenges import Challenges
from bot.features.daily.post_messages import FINAL_REFUSALS, PostMessages
from bot.features.daily.posting import LEASE, Claim, PostSent
from bot.features.daily.results import StandingsChanged
from bot.features.daily.tables import Post, Problem
from bot.games.background import Alarm, Background
from bot.games.store import Store
from bot.metrics import Metrics
from bot.storage.errors import StorageError
from bot.storage.shards import Shards

log = logging.getLogger(__name__)

_AT_ONCE = 8
_LONGEST_SLEEP = 3600  # seconds; bounds the harm of a suspended machine or a changed clock
_LONGEST_SILENCE = 600  # seconds for which a round may be overdue, or claim no post
_RENEWAL_SECONDS = LEASE.total_seconds() / 3
_PROBLEMS = {10003: Problem.CHANNEL_GONE, 50083: Problem.ARCHIVED}


def _nonce(post: Post) -> str:
    """The same for every try at one message, so that Discord drops a repeat."""
    return hashlib.sha256(f"{post.channel_id} {post.day} {post.claimed_at}".encode()).hexdigest()[
        :24
    ]


class _Lease:
    """Renews a claim for as long as its sending takes."""

    def __init__(self, store: Store, claim: Claim) -> None:
        self._store, self._claim = store, claim
        self._renewal: asyncio.Task[None] | None = None
        self._set_timer()

    def _set_timer(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(_RENEWAL_SECONDS, self._on_timer)

    def _on_timer(self) -> None:
        self._renewal = asyncio.create_task(self._renew())

    async def _renew(self) -> None:
        with suppress(StorageError):  # should the claim be lost, `posting.sent` says so
            self._claim = await self._store.write(posting.renew, self._claim)
        self._set_timer()

    async def end(self) -> Claim:
        if self._renewal:
            await self._renewal
        self._timer.cancel()
        return self._claim


class Poster:
    def __init__(
        self,
        client: discord.Client,
        store: Store,
        challenges: Challenges,
        background: Background,
        pacer: Pacer,
        shards: Shards,
        metrics: Metrics,
    ) -> None:
        self._client, self._store, self._database = client, store, store.database
        self._challenges, self._shards, self._metrics = challenges, shards, metrics
        self._background, self._pacer = background, pacer
        self._messages = PostMessages(client, store.database, background, pacer)
        self._expected_by = math.inf
        self.alarm = Alarm(background, self._round, retry_after=LEASE.total_seconds())
        self.standings = self._messages.edits

    def is_alive(self) -> bool:
        """True unless its rounds, once begun, have stopped or keep failing."""
        return monotonic() < self._expected_by

    def _expect_progress(self, after: float = 0) -> None:
        self._expected_by = monotonic() + after + _LONGEST_SILENCE

    def on_standings_changed(self, event: StandingsChanged) -> None:
        self._messages.refresh(event.guild_id, event.day)

    async def _round(self) -> float:
        # To begin is not yet progress, or a round that always fails would look alive.
        self._expected_by = min(self._expected_by, monotonic() + _LONGEST_SILENCE)
        for guild_id, day in await self._database.read(servers.posts_behind, self._shards):
            self._messages.refresh(guild_id, day)
        if (sleep := await self._post_all_due()) is None:
            return LEASE.total_seconds()
        self._expect_progress(after=sleep)
        return sleep

    async def _post_all_due(self) -> float | None:
        """The seconds until the next post. None if one that is due could not even be claimed."""
        started = self._store.clock()
        waiting = iter(await self._database.read(servers.due, started, self._shards))

        async def work() -> None:
            for guild_id in waiting:
                if not self._background.closing:
                    await self._pacer.wait()
                    await self.post(guild_id)

        await asyncio.gather(*(work() for _ in range(_AT_ONCE)))
        await self._database.write(queries.drop_bare_attempts, calendar.earliest_open_day(started))
        next_due = await self._database.read(servers.next_due, self._shards)
        if next_due is None:
            return _LONGEST_SLEEP
        if next_due <= started:
            return None
        return min(_LONGEST_SLEEP, (next_due - self._store.clock()).total_seconds())

    async def post(self, guild_id: int) -> None:
        """Make one server's post if it is due. Its failure is its own, and is tried again later."""
        try:
            claim = await posting.claim_post(self._store, self._challenges, guild_id)
            if claim:
                self._expect_progress()
            outcome = await self._settle(claim) if claim else None
        except Exception as error:
            self._background.report(error)
            outcome = "failed"
        if outcome:
            log.info("Daily post for server %d: %s", guild_id, outcome)
            self._metrics.daily_posts.labels(outcome).inc()

    async def _settle(self, claim: Claim) -> str:
        # It gets no time limit: to cancel a request can leave discord.py's global lock shut.
        lease = _Lease(self._store, claim)
        try:
            try:
                message = await self._find_or_send(claim)
            finally:
                claim = await lease.end()
        except discord.HTTPException as error:
            if error.status not in FINAL_REFUSALS:
                raise
            lacking = permissions.missing(self._client, claim.server.channel_id or 0)
            problem = _PROBLEMS.get(error.code, Problem.NOT_ALLOWED if lacking else Problem.REFUSED)
            await self._database.write(posting.refused, claim, problem, error.code)
            return "refused"
        if message is None:
            await self._database.write(posting.refused, claim, Problem.INTERRUPTED)
            return "refused"
        if await self._database.write(posting.sent, claim, message.id, message.channel.id):
            self._messages.refresh(claim.post.guild_id, claim.post.day)
            self._store.events.publish(PostSent(claim.post.guild_id))
        else:
            await message.delete()
        return "posted"

    async def _find_or_send(self, claim: Claim) -> discord.Message | None:
        async def send() -> discord.Message:
            post = claim.post
            if post.channel_id != claim.server.channel_id:
                post = await self._database.write(posting.redirect, claim)
            await self._settle_previous(post)
            await self._pacer.wait()
            return await self._messages.send(post, _nonce(post))

        post, now = claim.post, self._store.clock()
        tried_at, button = (
            post.claimed_at if claim.maybe_sent else None,
            PlayChallenge(post.challenge_id),
        )
        return await find_or_send(self._client, post.channel_id, button, tried_at, now, send)

    async def _settle_previous(self, post: Post) -> None:
        """If the bot died on sending it, it may have named a podium that is not to be repeated."""
        if previous := await self._database.read(servers.post_in_doubt, post.guild_id, post.day):
            with suppress(discord.Forbidden):
                button = PlayChallenge(previous.challenge_id)
                if found := await find_sent(
                    self._client, previous.channel_id, button, previous.claimed_at
                ):
                    await self._database.write(servers.record_message, previous, found.id, True)
                    self._messages.refresh(previous.guild_id, previous.day)
