"""Servers' daily posts: what is due, who claims it, and what became of it."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import Any

from bot.engine.variants import VARIANTS
from bot.services import calendar
from bot.services.calendar import Clock
from bot.services.challenges import Challenges
from bot.services.errors import Refusal
from bot.storage import challenges, servers
from bot.storage.database import Database
from bot.storage.records import Post, Server
from bot.storage.servers import Shards

LEASE = timedelta(seconds=30)
REFUSALS_BEFORE_PAUSE = 3
_GRACE = timedelta(minutes=30)  # a post due just before midnight may go out just after it


@dataclass(frozen=True, slots=True)
class Claim:
    """The right to make one post, until its lease ends."""

    server: Server
    post: Post
    maybe_sent: bool  # an earlier claim ended without a record, so look before sending


def _day_to_post(server: Server, now: datetime) -> date | None:
    day = calendar.open_day(server, now)
    late = now - calendar.opening(server.zone, server.opens_at, day)
    missed = day < calendar.local_date(server.zone, now) and late > _GRACE
    return None if missed else day


def _next_post(server: Server, now: datetime) -> datetime | None:
    return calendar.next_opening(server, now) if server.enabled else None


@dataclass(frozen=True, slots=True)
class Posting:
    database: Database
    clock: Clock
    challenges: Challenges

    async def settings(self, guild_id: int) -> Server:
        async with self.database.read() as db:
            return await servers.get(db, guild_id)

    async def configure(self, guild_id: int, **changes: Any) -> Server:
        """Change a server's settings. Switching the daily on opens today's challenge at once."""
        now = self.clock()
        async with self.database.write() as db:
            old = await servers.lock(db, guild_id)
            server = replace(old, **changes, failures=0, problem=None, next_post_at=None)
            if server.enabled:
                if not server.channel_id:
                    raise Refusal("Choose a channel for the daily post with /setup channel.")
                server = replace(server, next_post_at=now)
                if not old.next_post_at or old.problem:
                    today = calendar.local_date(server.zone, now)
                    server = replace(server, last_day=max(today, server.last_day or today))
            await servers.save(db, server)
        return server

    async def forget(self, guild_id: int) -> None:
        async with self.database.write() as db:
            await servers.forget(db, guild_id)

    async def due(self, shards: Shards) -> list[int]:
        async with self.database.read() as db:
            return await servers.due(db, self.clock(), shards)

    async def next_due(self, shards: Shards) -> datetime | None:
        async with self.database.read() as db:
            return await servers.next_due(db, shards)

    async def post_on(self, guild_id: int, day: date) -> Post | None:
        async with self.database.read() as db:
            return await servers.post_on(db, guild_id, day)

    async def claim(self, guild_id: int) -> Claim | None:
        """Take the server's post if one is due. The claim is committed before anything is sent."""
        seen = await self.settings(guild_id)
        if not seen.next_post_at or seen.next_post_at > self.clock():
            return None
        day = _day_to_post(seen, self.clock())
        challenge = await self.challenges.on_day(VARIANTS[seen.variant], day) if day else None
        async with self.database.write() as db:
            server, now = await servers.lock(db, guild_id), self.clock()
            if server != seen:
                return None
            post = await servers.post_on(db, guild_id, day) if day else None
            if not challenge or not server.channel_id or (post and post.message_id):
                # A date that opens at this very moment is left due, for the next round.
                if day == _day_to_post(server, now):
                    await servers.save(db, replace(server, next_post_at=_next_post(server, now)))
                return None
            if post and post.lease_until > now:
                await servers.save(db, replace(server, next_post_at=post.lease_until))
                return None
            fresh = Post(guild_id, challenge.day, challenge.id, server.channel_id, None, now, now)
            claimed = replace(post or fresh, lease_until=now + LEASE)
            await servers.save_post(db, claimed)
            # Should this claim end in silence too, each wait is as long as all before it.
            retry_at = now + max(LEASE, now - claimed.claimed_at)
            retry_at = max(claimed.lease_until, min(retry_at, calendar.next_opening(server, now)))
            await servers.save(db, replace(server, last_day=day, next_post_at=retry_at))
        return Claim(server, claimed, maybe_sent=post is not None)

    async def redirect(self, claim: Claim) -> Post:
        """Note where the post will go, once it is known not to be in the channel first claimed."""
        assert claim.server.channel_id
        post = replace(claim.post, channel_id=claim.server.channel_id)
        async with self.database.write() as db:
            await servers.record_channel(db, post)
        return post

    async def sent(self, claim: Claim, message_id: int) -> None:
        async with self.database.write() as db:
            server = await servers.lock(db, claim.post.guild_id)
            if not server.channel_id:  # the bot has left
                return
            await servers.record_message(db, claim.post, message_id)
            await challenges.mark_offered(db, claim.post.challenge_id)
            next_post_at = self._after(claim, server)
            await servers.save(
                db, replace(server, next_post_at=next_post_at, failures=0, problem=None)
            )

    async def refused(self, claim: Claim, problem: str, *, for_good: bool = False) -> None:
        """Discord said no: try again with the next date, and pause if it keeps saying so."""
        async with self.database.write() as db:
            server = await servers.lock(db, claim.post.guild_id)
            post = await servers.post_on(db, claim.post.guild_id, claim.post.day)
            if not post or post.message_id or post.lease_until != claim.post.lease_until:
                return  # the bot has left, or a later claim has taken over
            if not claim.maybe_sent:
                await servers.drop_post(db, claim.post)
            if server.channel_id != claim.server.channel_id:
                return  # already mended, and due again
            failures = server.failures + 1
            paused = for_good or failures >= REFUSALS_BEFORE_PAUSE
            next_post_at = None if paused else self._after(claim, server)
            await servers.save(
                db, replace(server, next_post_at=next_post_at, failures=failures, problem=problem)
            )

    @staticmethod
    def _after(claim: Claim, server: Server) -> datetime | None:
        tomorrow = claim.post.day + calendar.DAY
        return calendar.opening(server.zone, server.opens_at, tomorrow) if server.enabled else None
