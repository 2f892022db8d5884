"""Servers' daily posts: which is due, and what became of it."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from bot.chat.places import Place, RemoveMessage
from bot.engine.variants import VARIANTS
from bot.features.daily import calendar, queries, servers
from bot.features.daily.challenges import Challenges
from bot.features.daily.results import StandingsChanged
from bot.features.daily.tables import Challenge, Post, Problem, Server
from bot.games.model import Snapshot, Transaction
from bot.games.outbox import Job, owe
from bot.games.store import Store

REFUSALS_BEFORE_PAUSE = 3
_GRACE = timedelta(minutes=30)  # a post due just before midnight may go out just after it


class ShowPost(Job, name="daily post"):
    """Send a date's post, or bring it up to date."""

    guild_id: int
    day: date
    interval = 3


class ResendPost(Job, name="daily post again"):
    """Replace a message that is deleted or in the wrong channel. Until then, the old one stands."""

    guild_id: int
    day: date
    deleted_id: int | None = None


@dataclass(frozen=True, slots=True)
class PostSent:
    guild_id: int
    day: date


@dataclass(frozen=True, slots=True)
class PostRefused:
    guild_id: int


def day_to_post(server: Server, now: datetime) -> date | None:
    day = calendar.open_day(server, now)
    opened = calendar.opening(server.zone, server.opens_at, day)
    late = now - max(opened, server.held_until or opened)
    missed = day < calendar.local_date(server.zone, now) and late > _GRACE
    return None if missed else day


def open_post(view: Snapshot, guild_id: int) -> Post | None:
    """The open challenge's post, on a server where the daily is running."""
    server = servers.get(view.db, guild_id)
    day = calendar.open_day(server, view.now)
    return servers.post_on(view.db, guild_id, day) if server.next_post_at else None


async def owe_if_due(
    store: Store, challenges: Challenges, guild_id: int
) -> ShowPost | ResendPost | None:
    seen = await store.database.read(servers.get, guild_id)
    if not seen.next_post_at or seen.next_post_at > store.clock():
        return None
    day = day_to_post(seen, store.clock())
    variant = VARIANTS[calendar.open_variant(seen, store.clock())]
    challenge = await challenges.on_day(variant, day) if day else None
    return await store.write(_owe_post, seen, challenge)


def _owe_post(
    tx: Transaction, seen: Server, challenge: Challenge | None
) -> ShowPost | ResendPost | None:
    guild_id, day = seen.guild_id, challenge.day if challenge else None
    server = servers.lock(tx.db, guild_id)
    if server != seen or day != day_to_post(server, tx.now):
        return None  # it is left due, for the next round
    next_post_at = calendar.next_opening(server, tx.now)
    servers.save(tx.db, replace(server, last_day=day or server.last_day, next_post_at=next_post_at))
    if not challenge or not server.channel_id:
        return None
    latest = servers.latest_post(tx.db, guild_id)
    if latest and not latest.message_id and latest.day < challenge.day:
        owe(tx, ShowPost(guild_id, latest.day))  # a last look for one that was interrupted
    post = servers.post_on(tx.db, guild_id, challenge.day)
    job: ShowPost | ResendPost = ShowPost(guild_id, challenge.day)
    if not post or not post.message_id:
        post = post or Post(guild_id, challenge.day, challenge.id, server.channel_id)
        servers.save_post(
            tx.db, replace(post, channel_id=server.channel_id, role_id=server.role_id)
        )
    elif post.channel_id != server.channel_id:
        job = ResendPost(guild_id, challenge.day)
    else:
        return None
    owe(tx, job)
    return job


def owe_update(tx: Transaction, event: StandingsChanged) -> None:
    if servers.post_on(tx.db, event.guild_id, event.day):
        owe(tx, ShowPost(event.guild_id, event.day))


def record_sent(tx: Transaction, sent: Post, replaces: int | None = None) -> bool:
    """False if the message is one too many, because another try has recorded its own."""
    guild_id, day = sent.guild_id, sent.day
    server = servers.lock(tx.db, guild_id)
    if not (post := servers.post_on(tx.db, guild_id, day)):
        return False
    if post.message_id != replaces:
        return post.message_id == sent.message_id
    servers.save_post(tx.db, sent)
    servers.save(tx.db, replace(server, failures=0, problem=None))
    queries.mark_offered(tx.db, sent.challenge_id)
    if replaces:
        owe(tx, RemoveMessage(Place(post.channel_id, replaces)))
        owe(tx, ShowPost(guild_id, day))  # for changes that went to the old message meanwhile
    if sent.channel_id != server.channel_id:
        owe(tx, ResendPost(guild_id, day))
    if (latest := servers.latest_post(tx.db, guild_id)) and latest.day > day:
        owe(tx, ShowPost(guild_id, latest.day))  # its recap and podiums follow from this one
    tx.publish(PostSent(guild_id, day))
    return True


def record_refusal(
    tx: Transaction, unsent: Post, problem: Problem, code: int | None, replaces: int | None = None
) -> None:
    """Discord said no: try again with the next date, and pause if it keeps saying so."""
    server = servers.lock(tx.db, unsent.guild_id)
    post = servers.post_on(tx.db, unsent.guild_id, unsent.day)
    if not post or post.message_id != replaces or server.channel_id != unsent.channel_id:
        return  # the bot has left, another try has sent it, or it is due in a corrected channel
    if problem is Problem.INTERRUPTED:  # it stays wanted, to be found once the history is open
        servers.save(tx.db, replace(server, problem=problem, problem_code=code))
        tx.publish(PostRefused(server.guild_id))
        return
    if not replaces:
        servers.drop_post(tx.db, post)
    server = replace(server, failures=server.failures + 1, problem=problem, problem_code=code)
    paused = problem is Problem.CHANNEL_GONE or server.failures >= REFUSALS_BEFORE_PAUSE
    servers.save(tx.db, replace(server, next_post_at=None) if paused else server)
    tx.publish(PostRefused(server.guild_id))
