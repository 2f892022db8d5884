"""Servers' daily posts: what is due, who claims it, and what became of it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from bot.engine.variants import VARIANTS
from bot.features.daily import calendar, queries, servers
from bot.features.daily.challenges import Challenges
from bot.features.daily.tables import Challenge, Post, Problem, Server
from bot.games.model import Transaction
from bot.games.refusals import Refusal
from bot.games.store import Store
from bot.locales import N_
from bot.storage.database import Connection

LEASE = timedelta(seconds=30)
REFUSALS_BEFORE_PAUSE = 3
_GRACE = timedelta(minutes=30)  # a post due just before midnight may go out just after it


class NoChannel(Refusal):
    sentence = N_("Choose a channel for the daily post with /setup channel.")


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


def _post_after(day: date, server: Server) -> datetime | None:
    tomorrow = day + calendar.DAY
    return calendar.opening(server.zone, server.opens_at, tomorrow) if server.enabled else None


def configure(tx: Transaction, guild_id: int, change: Callable[[Server], Server]) -> Server:
    """Change a server's settings. Switching the daily on opens today's challenge at once."""
    old = servers.lock(tx.db, guild_id)
    server = replace(change(old), failures=0, problem=None, next_post_at=None)
    if server.enabled:
        if not server.channel_id:
            raise NoChannel
        server = replace(server, next_post_at=tx.now)
        if not old.next_post_at or old.problem:
            today = calendar.local_date(server.zone, tx.now)
            server = replace(server, last_day=max(today, server.last_day or today))
    servers.save(tx.db, server)
    return server


async def claim_post(store: Store, challenges: Challenges, guild_id: int) -> Claim | None:
    """Take the server's post if one is due. The claim is committed before anything is sent."""
    seen = await store.database.read(servers.get, guild_id)
    if not seen.next_post_at or seen.next_post_at > store.clock():
        return None
    day = _day_to_post(seen, store.clock())
    challenge = await challenges.on_day(VARIANTS[seen.variant], day) if day else None
    return await store.write(_claim, seen, challenge)


def _claim(tx: Transaction, seen: Server, challenge: Challenge | None) -> Claim | None:
    db, now, day = tx.db, tx.now, challenge.day if challenge else None
    if (server := servers.lock(db, seen.guild_id)) != seen:
        return None
    post = servers.post_on(db, server.guild_id, day) if day else None
    if not challenge or not server.channel_id or (post and post.message_id):
        # A date that opens at this very moment is left due, for the next round.
        if day == _day_to_post(server, now):
            next_post_at = _post_after(calendar.open_day(server, now), server)
            servers.save(db, replace(server, next_post_at=next_post_at))
        return None
    if post and post.lease_until > now:
        servers.save(db, replace(server, next_post_at=post.lease_until))
        return None
    fresh = Post(server.guild_id, challenge.day, challenge.id, server.channel_id, None, now, now)
    servers.save_post(db, claimed := replace(post or fresh, lease_until=now + LEASE))
    # Should this claim end in silence too, each wait is as long as all before it.
    retry_at = now + max(LEASE, now - claimed.claimed_at)
    retry_at = max(claimed.lease_until, min(retry_at, calendar.next_opening(server, now)))
    servers.save(db, replace(server, last_day=day, next_post_at=retry_at))
    return Claim(server, claimed, maybe_sent=post is not None)


def redirect(db: Connection, claim: Claim) -> Post:
    """Note where the post will go, once it is known not to be in the channel first claimed."""
    assert claim.server.channel_id
    servers.record_channel(db, post := replace(claim.post, channel_id=claim.server.channel_id))
    return post


def sent(db: Connection, claim: Claim, message_id: int) -> None:
    server = servers.lock(db, claim.post.guild_id)
    if not server.channel_id:  # the bot has left
        return
    servers.record_message(db, claim.post, message_id)
    queries.mark_offered(db, claim.post.challenge_id)
    next_post_at = _post_after(claim.post.day, server)
    servers.save(db, replace(server, next_post_at=next_post_at, failures=0, problem=None))


def refused(db: Connection, claim: Claim, problem: Problem, code: int | None = None) -> None:
    """Discord said no: try again with the next date, and pause if it keeps saying so."""
    server = servers.lock(db, claim.post.guild_id)
    post = servers.post_on(db, claim.post.guild_id, claim.post.day)
    if not post or post.message_id or post.lease_until != claim.post.lease_until:
        return  # the bot has left, or a later claim has taken over
    if not claim.maybe_sent:
        servers.drop_post(db, claim.post)
    if server.channel_id != claim.server.channel_id:
        return  # already mended, and due again
    server = replace(server, failures=server.failures + 1, problem=problem, problem_code=code)
    paused = problem is Problem.CHANNEL_GONE or server.failures >= REFUSALS_BEFORE_PAUSE
    servers.save(
        db, replace(server, next_post_at=None if paused else _post_after(post.day, server))
    )
