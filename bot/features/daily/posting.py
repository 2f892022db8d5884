"""Servers' daily posts: what is due, who claims it, and what became of it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from bot.engine.variants import VARIANTS
from bot.features.daily import calendar, queries, servers, standings
from bot.features.daily.challenges import Challenges, open_in
from bot.features.daily.tables import Challenge, Post, Problem, Server
from bot.games.model import Snapshot, Transaction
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


@dataclass(frozen=True, slots=True)
class PostSent:
    guild_id: int


@dataclass(frozen=True, slots=True)
class Rescheduled:
    guild_id: int


def _day_to_post(server: Server, now: datetime) -> date | None:
    day = calendar.open_day(server, now)
    opened = calendar.opening(server.zone, server.opens_at, day)
    late = now - max(opened, server.held_until or opened)
    missed = day < calendar.local_date(server.zone, now) and late > _GRACE
    return None if missed else day


def _post_after(day: date, server: Server) -> datetime | None:
    return calendar.closing(server, day) if server.enabled else None


def configure(tx: Transaction, guild_id: int, change: Callable[[Server], Server]) -> Server:
    """Change a server's settings. A challenge that is posted or being played runs its course.

    Without one, switching the daily on opens today's at once.
    """
    old = servers.lock(tx.db, guild_id)
    server = replace(change(old), failures=0, problem=None, next_post_at=None)
    if server.enabled and not server.channel_id:
        raise NoChannel
    variant, day = open_in(tx, guild_id)
    if servers.post_on(tx.db, guild_id, day) or standings.anyone_entered(tx.db, guild_id, day):
        promised = calendar.promise(old, server, tx.now)
        server = replace(
            server,
            last_day=day,
            promised_until=promised,
            held_until=calendar.handover(server, day, promised or tx.now),
            held_variant=variant.id,
        )
    elif server.enabled and (not old.next_post_at or old.problem):
        today = calendar.local_date(server.zone, tx.now)
        server = replace(
            server,
            last_day=max(today, server.last_day or today),
            promised_until=None,
            held_until=None,
            switched_on_at=tx.now,
        )
    server = replace(server, next_post_at=tx.now if server.enabled else None)
    servers.save(tx.db, server)
    if (server.zone, server.opens_at) != (old.zone, old.opens_at):
        tx.publish(Rescheduled(guild_id))
    return server


def open_post(view: Snapshot, guild_id: int) -> Post | None:
    """The open challenge's post, on a server where the daily is running."""
    server = servers.get(view.db, guild_id)
    day = calendar.open_day(server, view.now)
    return servers.post_on(view.db, guild_id, day) if server.next_post_at else None


def post_again(tx: Transaction, deleted: Post) -> None:
    """Have a deleted message replaced, as one is that moves to another channel."""
    servers.lock(tx.db, deleted.guild_id)
    post = open_post(tx, deleted.guild_id)
    if post and post.message_id == deleted.message_id:
        configure(tx, post.guild_id, lambda server: server)
        servers.save_post(tx.db, _unsent(post, post.channel_id, tx.now))


def _unsent(post: Post, channel_id: int, now: datetime) -> Post:
    """What takes the place of a post's message."""
    fresh = Post(post.guild_id, post.day, post.challenge_id, channel_id, None, now, now)
    return replace(fresh, old_channel_id=post.channel_id, old_message_id=post.message_id)


async def claim_post(store: Store, challenges: Challenges, guild_id: int) -> Claim | None:
    """Take the server's post if one is due. The claim is committed before anything is sent."""
    seen = await store.database.read(servers.get, guild_id)
    if not seen.next_post_at or seen.next_post_at > store.clock():
        return None
    day = _day_to_post(seen, store.clock())
    variant = VARIANTS[calendar.open_variant(seen, store.clock())]
    challenge = await challenges.on_day(variant, day) if day else None
    return await store.write(_claim, seen, challenge)


def _claim(tx: Transaction, seen: Server, challenge: Challenge | None) -> Claim | None:
    db, now, day = tx.db, tx.now, challenge.day if challenge else None
    if (server := servers.lock(db, seen.guild_id)) != seen:
        return None
    post = servers.post_on(db, server.guild_id, day) if day else None
    in_place = post and post.message_id and post.channel_id == server.channel_id
    if not challenge or not server.channel_id or in_place:
        # A date that opens at this very moment is left due, for the next round.
        if day == _day_to_post(server, now):
            next_post_at = _post_after(calendar.open_day(server, now), server)
            servers.save(db, replace(server, next_post_at=next_post_at))
        return None
    unsettled = post if post and not post.message_id else None
    if unsettled and unsettled.lease_until > now:
        servers.save(db, replace(server, next_post_at=unsettled.lease_until))
        return None
    if not post:
        post = Post(server.guild_id, challenge.day, challenge.id, server.channel_id, None, now, now)
    elif post.message_id:  # the channel has been corrected
        post = _unsent(post, server.channel_id, now)
    role_id = None if post.old_message_id else server.role_id  # a date has one ping
    servers.save_post(db, claimed := replace(post, lease_until=now + LEASE, role_id=role_id))
    # Should this claim end in silence too, each wait is as long as all before it.
    retry_at = now + max(LEASE, now - claimed.claimed_at)
    retry_at = max(claimed.lease_until, min(retry_at, calendar.next_opening(server, now)))
    servers.save(db, replace(server, last_day=day, next_post_at=retry_at))
    return Claim(server, claimed, maybe_sent=unsettled is not None)


def renew(tx: Transaction, claim: Claim) -> Claim:
    """Keep a claim whose sending is still under way."""
    until = tx.now + LEASE
    kept = servers.extend_lease(tx.db, claim.post, until)
    return replace(claim, post=replace(claim.post, lease_until=until)) if kept else claim


def redirect(db: Connection, claim: Claim) -> Post:
    """Note where the post will go, once it is known not to be in the channel first claimed."""
    assert claim.server.channel_id
    servers.record_channel(db, post := replace(claim.post, channel_id=claim.server.channel_id))
    return post


def sent(db: Connection, claim: Claim, message_id: int, channel_id: int | None = None) -> bool:
    """Record the message. False if it is one too many, because a later claim has sent its own."""
    server = servers.lock(db, claim.post.guild_id)
    recorded = servers.post_on(db, claim.post.guild_id, claim.post.day)
    if not server.channel_id:  # the bot has left
        return True
    if recorded and recorded.message_id:
        return recorded.message_id == message_id
    post = replace(claim.post, channel_id=channel_id or (recorded or claim.post).channel_id)
    unfinished = claim.maybe_sent or bool(post.role_id or post.old_message_id)
    servers.record_message(db, post, message_id, unfinished)
    queries.mark_offered(db, post.challenge_id)
    misplaced = server.enabled and post.channel_id != server.channel_id
    next_post_at = post.claimed_at if misplaced else _post_after(post.day, server)
    servers.save(db, replace(server, next_post_at=next_post_at, failures=0, problem=None))
    return True


def refused(db: Connection, claim: Claim, problem: Problem, code: int | None = None) -> None:
    """Discord said no: try again with the next date, and pause if it keeps saying so."""
    server = servers.lock(db, claim.post.guild_id)
    post = servers.post_on(db, claim.post.guild_id, claim.post.day)
    if not post or post.message_id or post.lease_until != claim.post.lease_until:
        return  # the bot has left, or a later claim has taken over
    if post.old_channel_id:  # the post stays where it was
        where = replace(post, channel_id=post.old_channel_id, message_id=post.old_message_id)
        servers.save_post(db, replace(where, unshown=1, old_channel_id=None, old_message_id=None))
    elif not claim.maybe_sent:
        servers.drop_post(db, claim.post)
    if server.channel_id != claim.server.channel_id:
        return  # already mended, and due again
    server = replace(server, failures=server.failures + 1, problem=problem, problem_code=code)
    paused = problem is Problem.CHANNEL_GONE or server.failures >= REFUSALS_BEFORE_PAUSE
    servers.save(
        db, replace(server, next_post_at=None if paused else _post_after(post.day, server))
    )
